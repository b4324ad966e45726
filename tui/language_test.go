package tui

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
)

// speak sets the language until a test and its subtests end. It is the whole process's, so a parallel
// test may only inherit it.
func speak(t *testing.T, language string) {
	t.Helper()
	before := words.Language()
	if err := words.Use(language); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = words.Use(before) })
}

func inEveryLanguage(t *testing.T, test func(t *testing.T)) {
	for _, language := range words.Languages() {
		t.Run(language, func(t *testing.T) {
			speak(t, language)
			test(t)
		})
	}
}

func TestAChangeOfLanguageKeepsThePlaceAndLeavesNothingBehind(t *testing.T) {
	for _, c := range []struct{ runtimes, program, pasted, before, after string }{
		{"browser,node10", "two-timers", "", "", ""},
		{"browser,node10", "two-timers", "", "G", "i"},
		{"browser,node10", "two-timers", "", "d", "i"},
		{"node", "timeout-or-immediate", "", "G o esc", "i"},
		{"node", "every-queue", "", ". . v tab j", "w"},
		{"node", "tick-starvation", "", "T T t", "p"},
		{"node", "setInterval(() => { for (const t = Date.now(); Date.now() < t + 60;); }, 1); document", "", "G", "i"},
		{"node", "two-timers", "document.title = 1\nconsole.log(2)", "l", "r"},
		{"node", "let = (", "", "", "i"},
		{"browser,node10", "two-timers", "", "G w down", "enter"},
		{"browser,node10", "two-timers", "", "r down", "tab"},
		{"browser,node10", "two-timers", "", "d i", "esc"},
		{"browser", "real-click", "", "G x", "enter"},
		{"node", "two-timers", "", "? down", "esc"},
		{"node", "console.log(1); console.log(2)", "", "z down enter enter enter", "backspace"},
		{"node", "two-timers", "", "e x esc q", "esc"},
	} {
		open := func() *session { return show(t, 120, 36, c.runtimes, c.program).paste(c.pasted).press(c.before) }
		speak(t, "zh")
		fresh := open()
		want := fresh.press("~").text() + fresh.press(c.after).text()
		speak(t, "en")
		changed := open().press("Z").want("简体中文")
		if got := changed.press("~").text() + changed.press(c.after).text(); got != want {
			t.Errorf("%s, after %q and Z:\n%s\nwant\n%s", c.program, c.before, got, want)
		}
	}
}

func TestTheFilterFindsAChineseTitle(t *testing.T) {
	speak(t, "zh")
	show(t, 80, 24, "node", "two-timers").press("p").write("面试").press("enter").want("那道经典面试题", "outer resumes")
}

func TestAChineseLessonWrapsWithNothingLost(t *testing.T) {
	speak(t, "zh")
	s := show(t, 80, 24, "node", "next-tick").press("G")
	if text := strings.Join(strings.Fields(s.text()), ""); !strings.Contains(text, strings.ReplaceAll(s.app.stage.Program.Lesson().Lesson, " ", "")) {
		t.Errorf("the lesson is not whole:\n%s", s.text())
	}
}
