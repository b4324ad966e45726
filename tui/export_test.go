//go:build unix

package tui

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evtui/evtui/presets"
)

const hostileProgram = `// </pre></script><!-- ]]> {{title}}
console.log('</script><img src=x onerror="document.title=1">')
setTimeout(() => console.log('事件循环 😀 &amp; \x1b[31m\uffff'))
Promise.resolve().then(function 然后() { console.log('<!--<script>') })
`

// export presses X, answers its prompts, and gives the file.
func (s *session) export(name string, more ...string) (path, text string) {
	s.Helper()
	path = filepath.Join(s.TempDir(), name)
	s.press("X")
	for _, answer := range append([]string{path}, more...) {
		s.paste(answer).press("enter")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		s.Fatalf("%v\n%s", err, s.text())
	}
	return path, string(data)
}

const pictureText = `[...document.querySelectorAll('#picture div')].map((row) => row.textContent).join('\n')`

// showsTheSame holds the panes to the screen's cell for cell. The explanation under them may wrap otherwise, as a
// page has more rows for it, and offers no keys.
func showsTheSame(page, screen string) bool {
	panes := func(text string) (rows, explanation string) {
		text = regexp.MustCompile(`(?m) +$`).ReplaceAllString(text, "")
		end := strings.LastIndexAny(text, "─━")
		return text[:end], regexp.MustCompile(`\s`).ReplaceAllString(text[end:], "")
	}
	screen = regexp.MustCompile(`(?m)P: next lesson|◆ The two runs print.*part\.|^.*→.*$|…$`).ReplaceAllString(screen, "")
	pageRows, pageWords := panes(page)
	screenRows, screenWords := panes(screen)
	return pageRows == screenRows && strings.HasPrefix(pageWords, screenWords)
}

func TestThePageShowsWhatTheScreenDoes(t *testing.T) {
	c := startChromium(t)
	for _, test := range []struct {
		runtimes, program, keys string
		columns, rows, pixels   int
	}{
		{"node", hostileProgram, "", 120, 36, 1300},
		{"browser", hostileProgram, "Z", 84, 36, 700},
		{"browser,node10", "two-timers", "", 146, 40, 1300},
		{"node10", "two-timers", "O", 96, 40, 800},
	} {
		s := show(t, test.columns, test.rows, test.runtimes, test.program).press(test.keys)
		s.app.stage.Side = 0 // as on a page
		path, _ := s.export("page.html")
		c.open("file://"+path, test.pixels)
		for s.press("g"); ; s.press("l") {
			if page := c.value(pictureText); !showsTheSame(page, s.text()) {
				t.Fatalf("the page has\n%s\nand the screen\n%s", page, s.text())
			}
			if c.press("ArrowRight"); s.app.stage.AtEnd() {
				break
			}
		}
		if got := c.value(`[document.images.length, document.scripts.length, next.ariaDisabled]`); got != "0,2,true" {
			t.Errorf("images, scripts and the end: %s", got)
		}
		s.press(test.keys[:strings.Count(test.keys, "Z")])
	}
}

func TestThePagesControls(t *testing.T) {
	c := startChromium(t)
	path, _ := show(t, 80, 24, "browser,node10", "two-timers").export("page.html")
	c.open("file://"+path+"#step-5", 390)
	want := func(expression, part string) {
		t.Helper()
		if got := c.value(expression); !strings.Contains(got, part) {
			t.Errorf("%s gives %q, which lacks %q", expression, got, part)
		}
	}
	const until = `((test) => new Promise((done) => setInterval(() => test() && done('yes'), 20)))`
	want(`document.documentElement.scrollWidth <= 390`, "true")
	want(`explanation.textContent`, "Line 2 prints “timer1”.")
	want(`slider.ariaValueText`, "Chromium 156: step 5 of 14")
	want(`(parts.click(), outline.textContent)`, "B Node 10: Promises and others · 1#3 log('promise1')")
	want(until+`(() => location.hash === '#step-7-8')`, "yes")
	want(`(back.click(), `+pictureText+`)`, "6/14")
	want(`(slider.value = 1, slider.dispatchEvent(new Event('input')), `+pictureText+`)`, "2/14")
	c.press(" ")
	want(until+`(() => slider.value >= 3)`, "yes")
	c.press("End")
	want(`[play.ariaPressed, explanation.textContent]`, "false,A browser runs one task")
}

func TestAnSVGHoldsTextAsText(t *testing.T) {
	_, svg := show(t, 80, 24, "node", hostileProgram).export("run.svg")
	var text strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if element, is := token.(xml.StartElement); is && !strings.Contains("svg title style rect g animate path text", element.Name.Local) {
			t.Errorf("it has a <%s>", element.Name.Local)
		} else if data, is := token.(xml.CharData); is {
			text.Write(data)
		}
	}
	if !strings.Contains(text.String(), "</script><imgsrc=x") || !strings.Contains(text.String(), "事件循环") {
		t.Errorf("the program's text is missing from %s", &text)
	}
}

func TestAnExportOfAnEndlessRunAsksForARangeAndKeepsAnOldFile(t *testing.T) {
	s := show(t, 80, 24, "node", "setInterval(() => console.log('tick'), 5)")
	path, page := s.export("page.html", "300-304")
	if strings.Count(page, `"name":"step-`) != 5 || !strings.Contains(page, `"name":"step-304"`) {
		t.Error("the page does not have steps 300 to 304")
	}
	s.press("X").paste(path).press("enter").paste("1-2").press("enter").want("Not exported: page.html is there already")
	s.press("X").paste("a.png").press("enter").want("must end in .html or .svg")
	wantFile(t, path, page)
}

func TestACourseLeadsFromLessonToLessonAndItsFilesKeepTheirHeaders(t *testing.T) {
	t.Chdir(t.TempDir())
	const lesson = "/*\ntitle: First things\nquestion: Which?\nlesson: That one.\n*/\nconsole.log(require('./word.json'))\n"
	writeFile(t, "2-first.js", lesson)
	writeFile(t, "10-plain.js", "console.log('plain'); console.log('too')\n")
	writeFile(t, "word.json", `"beside"`)
	course, err := presets.Folder(".", nil)
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Course: course, Runtimes: []string{"node"}}
	course[0].Runtimes, course[1].Runtimes = options.Runtimes, options.Runtimes
	options.Input.Program, _ = course[0].Program()
	s := start(t, 80, 24, options).want("First things", "Which?").lack("That one")
	s.press("G").wantConsole(0, "beside").want("That one.", "P: next lesson")
	s.press("e").write(" ").press("ctrl+s").want("Save as").press("enter").want("Not saved").press("esc")
	wantFile(t, "2-first.js", lesson)
	s.press("P").want("10-plain.js").press("G").wantConsole(0, "plain too").want("The run is over", "next lesson")
	s.press("P").want("First things", "No lesson comes after").press("p").want("First things", "Start here")
}
