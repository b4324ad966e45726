package tui

import (
	"strings"
	"testing"
)

// answer picks the quiz's lines in an order, and has it checked.
func (s *session) answer(order string) *session {
	s.Helper()
	for line := range strings.FieldsSeq(order) {
		s.press("up up up")
		for n := 0; n < 3 && !s.shows("▸ "+line); n++ {
			s.press("down")
		}
		s.want("▸ " + line).press("enter")
	}
	return s.press("enter")
}

func atBothSizes(t *testing.T, job func(t *testing.T, width, height int)) {
	t.Run("80x24", func(t *testing.T) { job(t, 80, 24) })
	t.Run("160x45", func(t *testing.T) { job(t, 160, 45) })
}

func TestACandidatePreparesForAnInterview(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		s := show(t, width, height, "browser", "two-timers")
		s.paste("setTimeout(() => console.log('timer'))\nPromise.resolve().then(() => console.log('promise'))\nconsole.log('script')\n")
		s.press("z").want("What does this print on Chromium")
		s.answer("script timer promise").want("✗ Line 2 of the output is “promise”, not “timer”", "microtask").wantConsole(0, "script promise")
		s.press("w").want("What led to it").press("esc z")
		s.answer("script promise timer").want("✓", "Right.")
		s.press("n").want("puzzle", "Which line is next?")
	})
}

func TestADeveloperFindsAndFixesAnOrderingBug(t *testing.T) {
	const buggy = `let config = 'unset'
setTimeout(() => { config = 'loaded' }, 0)
setImmediate(() => {
  console.log(config)
})
`
	atBothSizes(t, func(t *testing.T, width, height int) {
		s := showFile(t, buggy)
		s.resize(width, height).press("G").want("order 1 of 2")
		s.press("O G").want("loaded", "unset", "different output")
		s.press("s g j j j j b v c").want("●▸ 4", "config = '")
		s.press("e ctrl+home down down ctrl+right ctrl+w").write("setTimeout").press("ctrl+s esc G")
		s.wantConsole(0, "loaded").lack("order 1 of")
		wantFile(t, "a.js", strings.Replace(buggy, "setImmediate", "setTimeout", 1))
	})
}

func TestATeacherShowsALessonAndSharesIt(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		s := show(t, width, height, "node", "every-queue")
		s.press("p").write("two prom").want("Does promise1 print", "setTimeout(() => {").press("enter")
		s.want("Chromium", "Node 10", "Does promise1 print before or after timer2?")
		s.press("d").want("A 3", "B 5").press("t").want("Script", "turn", "time").press("L esc")
		s.press("G").want("many articles still teach the old order.")
		s.press("y").want("as Markdown")
	})
}
