package tui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/tracetest"
)

func TestSteppingBackShowsTheEarlierScreens(t *testing.T) {
	s := show(t, 160, 45, "browser,node10", "two-timers")
	var screens []string
	for !s.app.stage.AtEnd() {
		screens = append(screens, s.text())
		s.press("l")
	}
	s.wantConsole(0, "timer1 promise1 timer2 promise2").wantConsole(1, "timer1 timer2 promise1 promise2")
	for _, earlier := range slices.Backward(screens) {
		if s.press("h").text() != earlier {
			t.Fatalf("stepping back shows\n%s\nwant\n%s", s.text(), earlier)
		}
	}
}

func TestJumps(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers")
	s.press("]").want("#1 callback of setTimeout", "#2 log('timer2')")
	s.press(". .").wantConsole(0, "timer1 promise1").press(",").wantConsole(0, "timer1")
	s.press("g }").want("● Timers")
	s.press(":").write("3").press("enter").want("step 3/")
	s.press(":").write("x").press("enter").want("is not a step number")
	s.press("/").write("PROMISE2").press("enter").wantConsole(0, "timer1 promise1 timer2 promise2")
	s.press("/").write("timer").press("enter").want("wrapped round")
	s.press("/").write("nowhere").press("enter").want("is in no output, step or source")
}

func TestSearchSeesAllOfWhatIsPrintedInBothDirections(t *testing.T) {
	s := show(t, 80, 24, "node", "console.log('a\\nneedle')\nconsole.log('b')\nconsole.log('c\\nneedle')\n")
	s.press("/").write("needle").press("enter").want("▸ 1").press("n").want("▸ 3").press("N").want("▸ 1")
	s.press("N").want("▸ 3", "wrapped round")
}

func TestKeysTypedAheadAllCount(t *testing.T) {
	s := launch(t, 80, 24, Options{Input: tracetest.Input(t, "", "two-timers"), Runtimes: []string{"node"}, Step: 2})
	s.write("lllh").settle()
	s.want("step 4/")
}

func TestPlayRunsToTheEnd(t *testing.T) {
	s := show(t, 80, 24, "browser", "two-timers").press("+ + + + + + space").want("playing 64 steps a second")
	s.until(func() bool { return s.app.panes.Playing == 0 })
	s.wantConsole(0, "timer1 promise1 timer2 promise2")
}

func TestSplitViewLinesUpAndFindsTheDifference(t *testing.T) {
	s := show(t, 160, 45, "browser,node10", "two-timers").want("different output, barring a race")
	s.press("]").want("AB 1 setTimeout")
	s.press("d").want("A 3 Promise", "B 5 setTimeout")
	s.want("go different ways", "#3 goes before #2", "#2 goes before #3")
	s.press("r tab 2").want("Node 26", "same output").press("d").want("print the same")
	s.press("s").lack("Chromium").press("s").want("Chromium")
}

func TestOrders(t *testing.T) {
	s := show(t, 160, 45, "browser,node10", "two-timers").want("order 1 of 2")
	s.press("!").want("on Node 10 the program has 1 other order")
	s.press("o").want("order 2 of 2").press("G").wantConsole(1, "timer1 promise1 timer2 promise2")
	s.press("o G").wantConsole(1, "timer1 timer2 promise1 promise2")
	s.press("O G").lack("Chromium").wantConsole(0, "timer1 timer2 promise1 promise2").wantConsole(1, "timer1 promise1 timer2 promise2")
	for _, key := range []string{"o", "O", "!"} {
		show(t, 80, 24, "node", "two-timers").press(key).want("There is no other order")
	}
}

func TestWhyAnswersForLinesAndEntriesAndJumps(t *testing.T) {
	s := show(t, 160, 45, "node", "two-timers").press("G shift+tab k k w").want("promise1", "What led to it", ".then on line 3")
	s.press("enter").wantConsole(0, "timer1 promise1")
	s.press("g ]").click(s.locate("#2 log")).press("w").want("Why", "setTimeout on line 5")
}

func TestWhyAnswersForAChosenLineOfSource(t *testing.T) {
	s := show(t, 160, 45, "node", "const id = setTimeout(() => {\n  console.log('late')\n}, 5)\nclearTimeout(id)\n// the end\n").press("G")
	s.click(s.locate("console.log('late')")).press("w").want("Why it has not run", "is cancelled on line 4")
	s.press("esc").click(s.locate("clearTimeout(id)")).press("w").want("It runs on line 4")
	s.press("esc").click(s.locate("// the end")).press("w").want("No statement starts on line 5")
}

func TestADiagnosisShowsAtItsStep(t *testing.T) {
	s := show(t, 160, 45, "node", "setTimeout(() => {}, 5)\nconst end = Date.now() + 300\nwhile (Date.now() < end);\n")
	s.lack("late").press("!").want("late")
}

func TestARealClick(t *testing.T) {
	const page = `<button id="go">Go</button><script>
for (const n of [1, 2]) document.querySelector('#go').addEventListener('click', () => {
  console.log('listener' + n); queueMicrotask(() => console.log('microtask' + n)) })
</script>`
	s := show(t, 80, 24, "node", "two-timers").paste(page).want("Chromium")
	s.press("G").want("x click").press("x").want("button#go").press("enter").wantConsole(0, "")
	s.press("G").wantConsole(0, "listener1 microtask1 listener2 microtask2")
	s.press("x u G").wantConsole(0, "")
}

func TestEndlessProgramsCanBeSteppedAndStopped(t *testing.T) {
	for _, program := range []string{"setInterval(() => console.log('tick'), 10)", "(function again() { queueMicrotask(again) })()"} {
		s := show(t, 80, 24, "node", program).press("l l").want("step 3/", "+ ")
		s.send(keyPress("G"))
		s.until(func() bool { return s.shows("Any key stops it") || !s.app.stage.Job.Running() })
		s.press("esc")
		reached := s.app.stage.At[0]
		s.press("l")
		if reached <= 2 || s.app.stage.At[0] != reached+1 {
			t.Errorf("%s: G reached %d, and one more step %d", program, reached, s.app.stage.At[0])
		}
	}
}

func TestEndlessRunsStayLinedUp(t *testing.T) {
	s := show(t, 80, 24, "browser,node", "setInterval(() => console.log('tick'), 10)")
	s.send(keyPress("G"))
	st := s.press("esc").app.stage
	left, right := st.Sides[0].Trace.LineCount(st.At[0]), st.Sides[1].Trace.LineCount(st.At[1])
	if left == 0 || max(left-right, right-left) > 200 {
		t.Errorf("the sides are at ticks %d and %d", left, right)
	}
}

func TestKeysAnswerWhileAStepNeverEnds(t *testing.T) {
	s := show(t, 80, 24, "node", "console.log('before')\nwhile (true) {}")
	s.send(keyPress("G"))
	s.until(func() bool { return s.shows("Any key stops it") })
	s.press("?").want("step, step back").press("esc").wantConsole(0, "before")
}

func TestTheSourceFollowsIntoOtherFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.js", "require('./other.js')\n")
	writeFile(t, "other.js", "console.log('from the other file')\n")
	showPath(t, "a.js").press(".").want("other.js", "▸ 1 console.log('from the other file')")
}

func TestAStatementFarAlongALongLineIsBroughtIntoView(t *testing.T) {
	s := show(t, 80, 24, "node", "const s = '"+strings.Repeat("x", 1<<20)+"'; console.log('far along')")
	s.press(".").want("console.log('far along')").wellFormedRows()
}

func TestBreakpointsFireInsideFoldedLoops(t *testing.T) {
	s := show(t, 80, 24, "node", "let sum = 0\nfor (let i = 0; i < 5000; i++) {\n  sum += i\n  if (i % 2000 === 1999)\n    sum = -i\n}\nconsole.log(sum)\n")
	s.press("j j j j j b").want("● 5").press("v c").want("i = 1999").press("c").want("i = 3999")
	s.press("C").want("i = 1999").press("c c").want("No breakpoint")
}

func TestStepOverAndOut(t *testing.T) {
	const program = "function f() {\n  console.log(1)\n  console.log(2)\n}\nf()\nconsole.log(3)\n"
	show(t, 80, 24, "node", program).press(". <").wantConsole(0, "1 2 3").want("▸ 6")
	show(t, 80, 24, "node", program).press(". h").want("▸ 5").press(">").wantConsole(0, "1 2 3")
}

func TestTheMouse(t *testing.T) {
	s := show(t, 80, 24, "node", "for (let i = 0; i < 20; i++) console.log('line', i)\n")
	end := s.locate("─  step ")
	s.click(end).want("line 19").lack("line 3")
	wheel := s.locate("line 19")
	wheel.Button = tea.MouseWheelUp
	for range 16 {
		s.send(tea.MouseWheelMsg(wheel))
	}
	s.want("line 3").click(s.locate("1 for")).want("● 1")
	s.press("m")
	if s.app.View().MouseMode != tea.MouseModeNone {
		t.Error("m leaves the mouse on")
	}
}

func TestCopy(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers").press("y").want("Asked the terminal to copy")
	s.until(func() bool {
		return strings.Contains(fmt.Sprint(s.others), "|---") || strings.Contains(fmt.Sprint(s.others), "| --")
	})
}

func TestABreakpointMovesToTheNextStatement(t *testing.T) {
	s := show(t, 80, 24, "node", "setTimeout(() => {\n// soon\nconsole.log('in')\n})")
	s.press("j j b c").want("Line 3 prints")
}

func TestATimerPastItsTimeIsOverdue(t *testing.T) {
	show(t, 160, 45, "node", "setTimeout(() => {}, 1)\nconsole.log(1)\nconsole.log(2)").press("l l l").want("ms overdue")
}
