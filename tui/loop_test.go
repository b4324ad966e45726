package tui

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
)

var (
	markOfAnEntry = regexp.MustCompile(`(?:^|[ +])#(\d+)`)
	markWaitedFor = regexp.MustCompile(`(?:for|等) #\d+`)
	countOfMore   = regexp.MustCompile(`\+([\d,]+) \pL`)
)

// Every preset, on every runtime, at every step and three sizes, alone and beside another runtime. The
// languages share out each preset's runtimes.
func TestEveryQueuedCallbackIsVisibleOrCounted(t *testing.T) {
	var stagings []string
	runtimes, languages := scheduler.Runtimes(), words.Languages()
	for n, runtime := range runtimes {
		stagings = append(stagings, runtime.Name)
		if n+3 < len(runtimes) { // which puts each runtime in a split
			stagings = append(stagings, runtime.Name+","+runtimes[n+3].Name)
		}
	}
	inEveryLanguage(t, func(t *testing.T) {
		for p, preset := range presets.All() {
			t.Run(preset.Name, func(t *testing.T) {
				t.Parallel()
				for n, staging := range stagings {
					if languages[(p+n)%len(languages)] == words.Language() {
						checkEveryStep(t, preset.Name, staging)
					}
				}
			})
		}
	})
}

// checkEveryStep leaves out the middle of a very long run, and the background searches.
func checkEveryStep(t *testing.T, preset, runtimes string) {
	const atEachEnd = 150
	s := launch(t, 80, 24, optionsFor(t, runtimes, preset))
	defer s.app.close()
	s.frame("G")
	st := s.app.stage
	for st.Ready() && !st.Over() && st.Run().Last() < 10*atEachEnd {
		s.frame("G")
	}
	st.Close() // an endless run would go on growing
	last := max(st.Sides[0].Last(), st.Sides[len(st.Sides)-1].Last())
	for _, size := range [][2]int{{80, 24}, {120, 36}, {160, 45}} {
		var places []canvas.Area
		s.app.width, s.app.height = size[0], size[1]
		for step := 0; step <= last; step++ {
			if step == atEachEnd {
				step = max(step, last-atEachEnd)
			}
			for side, r := range st.Sides {
				st.At[side] = min(step, r.Last())
			}
			s.app.arrange()
			rows := s.wellFormedRows()
			var now []canvas.Area
			for _, pane := range s.app.panes.layout.Panes {
				now = append(now, pane.Area)
				if problem := checkQueue(st, pane, rows); problem != "" {
					t.Fatalf("%s at %v, step %d, %v: %s\n%s", runtimes, size, step+1, pane.ID, problem, s.text())
				}
			}
			if step > 0 && !slices.Equal(now, places) {
				t.Fatalf("%s at %v: a pane moves at step %d\n%s", runtimes, size, step+1, s.text())
			}
			places = now
		}
		for side, r := range st.Sides {
			for q := model.NoQueue + 1; q < model.Paused && !st.Invalid(); q++ {
				if r.Trace.Thread(model.MainThread).Used(q) && s.app.panes.layout.Pane(view.PaneID{Kind: view.Queue, Side: side, Queue: q}) == nil {
					t.Fatalf("%s at %v: no pane shows %v", runtimes, size, q)
				}
			}
		}
	}
}

// checkQueue reads a pane off the screen. It must show its queue's first marks, which all differ, and count the rest.
func checkQueue(st *stage.Stage, pane *view.Pane, rows []string) (problem string) {
	if pane.ID.Kind != view.Queue {
		return ""
	}
	trace, step, numbering := st.Sides[pane.ID.Side].Trace, st.At[pane.ID.Side], st.Numbering(pane.ID.Side)
	const looked = 100
	thread := trace.Thread(model.MainThread)
	if pane.ID.Worker {
		thread = trace.Thread(1) // no preset has two
	} else if st.Split() {
		thread = trace.Thread(trace.Step(step).Thread)
	}
	queue := thread.Queue(step, pane.ID.Queue, looked)
	if pane.ID.Queue == model.Waiting {
		paused := thread.Queue(step, model.Paused, looked)
		queue.Head, queue.Len = append(queue.Head, paused.Head...), queue.Len+paused.Len
	}
	var shown []model.Mark
	counted := 0
	for _, row := range rows[pane.Body.Y : pane.Body.Y+pane.Body.H] {
		text := markWaitedFor.ReplaceAllString(ansi.Cut(row, pane.Body.X, pane.Body.X+pane.Body.W), "")
		for _, match := range markOfAnEntry.FindAllStringSubmatch(text, -1) {
			number, _ := strconv.Atoi(match[1])
			shown = append(shown, model.Mark(number))
		}
		if match := countOfMore.FindStringSubmatch(text); match != nil {
			counted, _ = strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
		}
	}
	if len(shown)+counted != queue.Len || len(shown) == 0 && counted > 0 {
		return fmt.Sprintf("it shows %v and counts %d, of %d", shown, counted, queue.Len)
	}
	for n, mark := range shown {
		if mark != numbering.Of(queue.Head[n].Mark) || slices.Index(shown, mark) != n {
			return fmt.Sprintf("entry %d of %v should be %s, and the only one", n+1, shown, words.Of(numbering.Of(queue.Head[n].Mark)))
		}
	}
	return ""
}

func TestPlayingMovesEntriesAndAKeyLandsThem(t *testing.T) {
	s := show(t, 120, 36, "node", "two-timers").press("l")
	s.frame("space")
	if s.app.panes.Flight == 0 {
		t.Fatal("nothing is in flight")
	}
	s.app.panes.Flight = 0.5
	s.app.arrange()
	flying := s.locate("#2 log")
	s.frame("space")
	if landed := s.locate("#2 log"); s.app.panes.Flight != 0 || flying.X >= landed.X || flying.Y >= landed.Y {
		t.Errorf("#2 flew through %v to %v", flying, landed)
	}

	options := optionsFor(t, "node", "two-timers")
	options.NoMotion = true
	s = start(t, 120, 36, options)
	if s.frame("space"); s.app.panes.Flight != 0 {
		t.Error("an entry travels in spite of --no-motion")
	}
}

func TestTheTourBlocksNoKey(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers").want("T gives a tour").press("T").want("Tour 1/")
	s.press("l l T").want("Line 5 leaves", "The call stack is what runs now").press("esc").lack("Tour 2/")
}

func TestALessonLeadsToTheNext(t *testing.T) {
	course := presets.All()
	show(t, 80, 24, "node", course[0].Name).press("G").want("next lesson").press("P").want(course[1].Question)
}

func TestZoomShowsAWholeQueue(t *testing.T) {
	s := show(t, 80, 24, "node", "for (let i = 0; i < 15; i++) setImmediate(() => i)").press("] h")
	s.want("more").click(s.locate("Check")).press("f").lack("more").want("#1 ", "#15 ").press("f").want("Call stack")
}

func TestAPausedFunctionStandsUnderWaiting(t *testing.T) {
	const program = "async function load() {\n  await new Promise(r => setTimeout(r, 5))\n}\nload()\n"
	show(t, 160, 45, "node", program).press("}").want("Waiting · 2", "#2 load await :2 · for")
}

func TestAnUncaughtErrorStaysInView(t *testing.T) {
	const program = "function f(n) { if (n) return f(n - 1); throw new Error('the cause') }\nconsole.log(1); f(8)"
	for _, runtimes := range []string{"node", "browser,node"} {
		if s := show(t, 80, 24, runtimes, program).press("G"); !regexp.MustCompile(`! *Error: the`).MatchString(s.text()) {
			t.Errorf("the console hides the error:\n%s", s.text())
		}
	}
}

func TestSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("node_modules/later", 0o750); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "node_modules/later/index.js", "module.exports = f => setImmediate(() => process.nextTick(f))")
	writeFile(t, "other.js", "exports.f = () => {\n  const needle = 1\n  console.log('in f')\n}\n")
	writeFile(t, "a.js", "const { f } = require('./other')\nrequire('later')(f)\n")
	s := showPath(t, "a.js").press("F").write("other").press("enter j j b").want("● 3› console.log('in f')")
	s.press("c").want("other.js").wantConsole(0, "in f")
	s.press("U U").want("▸ 2 require('later')").press("u").want("▸ 2 const needle")
	s.press("g /").write("NEEDLE").press("enter").want("2› const needle")
}

func TestTheEditorKeepsTheOutputInView(t *testing.T) {
	show(t, 80, 24, "node", "console.log(6 * 7)").press("e").want("Edit", "42")
}

func TestTheTimelineHasEachMicrotask(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers").press("t").want("Microtasks")
	s.click(s.locate("#4")).press("l").wantConsole(0, "timer1 promise1 timer2 promise2")
}

func TestASmallSplitGivesAnUnusedTickQueuesRowToTheSource(t *testing.T) {
	s := show(t, 80, 24, "browser,node10", "two-timers").want("5 setTimeout").lack("nextTick")
	s.resize(80, 30).want("nextTick")
	show(t, 80, 24, "node,node10", "process.nextTick(() => {})"+strings.Repeat("\n0", 8)).want("nextTick Promises Promises")
}

func TestShortFilesLeaveRoomForBoxes(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.js", "require('./b.js')()")
	writeFile(t, "b.js", "module.exports = () => {\n  console.log('b')\n}")
	showPath(t, "a.js").want("╭ Call stack").press(".").want("1 module.exports", "3 }")
}

func TestWhyAsksAboutTheMessageAndNotItsLastLine(t *testing.T) {
	show(t, 80, 24, "node", "setTimeout(() => require('fs').readFileSync('nope'))").press("G w").want("“Error: ENOENT")
	show(t, 80, 24, "node", `console.log('before'); console.log('first\nlast')`).press("G w").want("“first”")
}

func TestASplitStartsWithARuntimeThatHasTheProgramsModules(t *testing.T) {
	for program, partner := range map[string]string{"require('fs')": "Node 10", "require('node:fs')": "Node 24", "worker": "Node 24"} {
		show(t, 80, 24, "node", program).press("s").want("B " + partner)
	}
}

func TestACountOfHiddenLinesShowsThatItCutsCode(t *testing.T) {
	line := "console.log('" + strings.Repeat("x", 100) + "')\n"
	show(t, 80, 24, "node", strings.Repeat(line, 30)).want("x… ↓")
}
