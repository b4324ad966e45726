package tui

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/words"
)

const wideCharacters = `// 两个定时器 ⏰ 和两个承诺 🎉
setTimeout(function 第一() {
  console.log('定时器一 🚀')
  Promise.resolve().then(() => console.log('承诺一 ✅'))
}, 0)
setTimeout(function 第二() {
  console.log('定时器二')
}, 0)
`

func TestGoldenScreens(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		for _, c := range []struct{ name, runtimes, program, keys string }{
			{"single", "node", wideCharacters, ". l"},
			{"split", "browser,node10", wideCharacters, "d"},
			{"timeline", "node", "every-queue", ". . t v"},
		} {
			name := fmt.Sprintf("%s-%dx%d", c.name, size[0], size[1])
			t.Run(name, func(t *testing.T) {
				s := show(t, size[0], size[1], c.runtimes, c.program).press(c.keys)
				golden(t, "testdata/"+name+".txt", s.text()+"\n")
			})
		}
	}
}

func TestGoldenScreenInChinese(t *testing.T) {
	speak(t, "zh")
	golden(t, "testdata/chinese-80x24.txt", show(t, 80, 24, "browser,node10", "two-timers").press("d").text()+"\n")
}

func TestKeysPageIsTheKeyTable(t *testing.T) {
	page := "# Keys\n\n`?` shows these on the screen. Where a row has two sets of keys, they go in opposite directions.\n" +
		"Pasting code opens it as a new program. The mouse focuses, scrolls, sets breakpoints in the gutter and moves\n" +
		"along a progress bar or the timeline; `m` or `--no-mouse` turns it off.\n\n" +
		"In the split view, keys act on the side in focus, whose letter is lit. The variables pane shows values from just\n" +
		"before the step's statement, for the frame that is chosen in the call stack. Unsaved edits stay in the list under `p`;\n" +
		"on quitting they go to `evtui/drafts` in your configuration folder, and evtui prints the path.\n\n" +
		"Each callback has a number, such as `#2`, which marks it in the source, the queues, the stack, the console and\n" +
		"every sentence. A `+` marks what has just arrived. While playing, entries travel; `--no-motion` turns that off.\n" +
		"`/` looks in the output and the steps, and then in the source; with a line chosen there, the source comes first.\n\n" +
		"`Z` changes between English and Simplified Chinese, and keeps your place. The Chinese is model-translated.\n\n" +
		"<!-- Made from tui/keys.go by: go test ./tui -update -->\n"
	for _, group := range show(t, 80, 24, "node", "two-timers").app.keys {
		page += "\n## " + group.title() + "\n\n| Keys | Action |\n|---|---|\n"
		for _, b := range group.bindings {
			var directions []string
			for _, names := range b.keyNames() {
				directions = append(directions, "`"+strings.Join(names, "` `")+"`")
			}
			page += "| " + strings.Join(directions, ", ") + " | " + b.help() + " |\n"
		}
	}
	golden(t, "../docs/keys.md", page)
}

func TestHelpShowsEveryKeyInFull(t *testing.T) { inEveryLanguage(t, checkHelp) }

func checkHelp(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers").press("?")
	var seen string
	for range 8 {
		seen += s.text()
		s.press("pgdown")
	}
	for _, group := range show(t, 80, 24, "node", "two-timers").app.keys {
		for _, b := range group.bindings {
			if !strings.Contains(seen, b.help()) {
				t.Errorf("the help lacks %q", b.help())
			}
		}
	}
}

func (s *session) colour(profile colorprofile.Profile, background color.Color) string {
	s.send(tea.ColorProfileMsg{Profile: profile})
	s.send(tea.BackgroundColorMsg{Color: background})
	return s.app.View().Content
}

func TestColoursSuitTheTerminalAndCarryNoMeaningAlone(t *testing.T) {
	s := show(t, 80, 24, "browser,node10", "two-timers").press("d")
	dark, light := s.colour(colorprofile.TrueColor, color.Black), s.colour(colorprofile.TrueColor, color.White)
	none := s.colour(colorprofile.ASCII, color.Black)
	if dark == light || ansi.Strip(dark) != ansi.Strip(none) {
		t.Error("light and dark should differ, and only in colour")
	}
	if colour := regexp.MustCompile(`\x1b\[[0-9;]*\d\d[0-9;]*m`).FindString(none); colour != "" {
		t.Errorf("with NO_COLOR the frame has %q", colour)
	}
}

func TestASmallWindowGetsAMessage(t *testing.T) {
	s := show(t, 79, 24, "node", "two-timers").want("too small", "80×24")
	s.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	s.want("Call stack")
}

var styles = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// wellFormedRows checks that the frame fills no more than the window, with nothing but text and styles.
func (s *session) wellFormedRows() []string {
	s.Helper()
	rows := strings.Split(styles.ReplaceAllString(s.app.View().Content, ""), "\n")
	if len(rows) != s.app.height {
		s.Fatalf("%d rows in a window of %d", len(rows), s.app.height)
	}
	for _, row := range rows {
		if ansi.StringWidthWc(row) > s.app.width || strings.ContainsFunc(row, unicode.IsControl) {
			s.Fatalf("bad row %q", row)
		}
	}
	return rows
}

const hostile = "// \x1b]0;title\a \x1b[2J \u009b2J \u202e\n" +
	"const evil = '\\x1b]52;c;AAAA\\x07\\r', long = 'x'.repeat(1 << 20)\n" +
	"const named = { [evil]() { console.log(evil); console.error(long); throw new Error(evil) } }\n" +
	"setTimeout(named[evil]); Promise.resolve(evil).then(console.log); console.log('👩‍💻\\t世界')\n"

// Any keys and clicks, at any size, on any program, leave a frame that is whole and inert.
func TestRandomUseKeepsTheFrameWellFormed(t *testing.T) {
	keys := strings.Fields("l l l l h ] [ } { . , G g : 7 w enter enter i d o O ! z tab tab shift+tab j j k pgdown pgup " +
		"s r v t f T F u U L H b c C > < / n N x p e ? esc esc esc backspace delete up down ctrl+a ctrl+z ctrl+x ctrl+v R m Z")
	languages := words.Languages()
	for seed, program := range []string{hostile, wideCharacters, "", "let = (", "real-click", "every-queue"} {
		speak(t, languages[seed%len(languages)])
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		s := show(t, 80, 24, "browser,node", program)
		for range 250 {
			at := tea.Mouse{X: random.IntN(s.app.width), Y: random.IntN(s.app.height), Button: tea.MouseLeft}
			switch random.IntN(20) {
			case 0:
				s.send(tea.WindowSizeMsg{Width: 70 + random.IntN(130), Height: 20 + random.IntN(35)})
			case 1, 2:
				s.click(at)
			case 3:
				at.Button = tea.MouseWheelUp + tea.MouseButton(random.IntN(2))
				s.send(tea.MouseWheelMsg(at))
			default:
				s.send(keyPress(keys[random.IntN(len(keys))]))
			}
			s.until(func() bool { return !s.app.stage.Job.Running() })
			s.wellFormedRows()
		}
	}
}
