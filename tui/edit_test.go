package tui

import (
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestAnEditRunsAndIsWrittenOnlyOnSave(t *testing.T) {
	text := strings.Repeat("\t// a\tcomment\r\n", 2000) + "console.log(1)"
	s := showFile(t, text).press("e ctrl+end left").write("23").press("esc G").wantConsole(0, "123").want("(edited)")
	wantFile(t, "a.js", text)
	s.press("ctrl+s").lack("(edited)")
	wantFile(t, "a.js", strings.Replace(text, "(1)", "(123)", 1))
}

func TestASyntaxErrorReplacesTheRunAndKeepsThePlace(t *testing.T) {
	s := showFile(t, "console.log('a')\nconsole.log('b')\nconsole.log('c')\n").press(". .")
	s.press("e end").write(")").press("esc").want("a.js:2:17", "SyntaxError", "^").wantConsole(0, "")
	s.press("e delete esc").lack("SyntaxError").wantConsole(0, "a b")
}

func TestASavedFileReloadsAtTheSamePlace(t *testing.T) {
	s := showFile(t, "console.log('a')\nsetTimeout(() => {\n  console.log('b')\n  console.log('c')\n})\n").press(". . b")
	writeFile(t, "a.js~", "// new\nconsole.log('x'); console.log('y')\nsetTimeout(() => {\n  console.log('b')\n  console.log('c')\n})\n")
	if err := os.Rename("a.js~", "a.js"); err != nil {
		t.Fatal(err)
	}
	s.await("Reloaded")
	s.wantConsole(0, "x y b").want("●▸ 4")
}

func TestEditsSurviveAChangeOnDisk(t *testing.T) {
	s := showFile(t, "// first\n").press("e").write("/* mine */")
	writeFile(t, "a.js", "// theirs\n")
	s.await("changed on disk")
	s.want("mine").press("ctrl+s").want("Overwrite")
	wantFile(t, "a.js", "// theirs\n")
	s.press("r").want("theirs").press("esc p down enter").want("mine")
}

func TestEditsSurvivePresetsAndPastes(t *testing.T) {
	s := show(t, 80, 24, "node", "two-timers").press("e").write("/* mine */").press("esc p").write("every-queue").press("enter").lack("mine")
	s.paste("console.log('pasted')\rconsole.log(2)").press("G").wantConsole(0, "pasted 2")
	s.press("p").write("edited").press("enter").want("mine")
}

func TestQuitKeepsEditsAsADraft(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	for _, keys := range []string{"ctrl+c", "esc q q"} {
		s := showFile(t, "1").press("e").write("2").press(keys)
		s.until(func() bool { return slices.Contains(s.others, tea.Msg(tea.QuitMsg{})) })
		var said strings.Builder
		if err := s.app.shelf.keepDrafts(&said); err != nil {
			t.Fatal(err)
		}
		_, path, _ := strings.Cut(strings.TrimSpace(said.String()), " are in ")
		wantFile(t, path, "21")
		wantFile(t, "a.js", "1")
	}
}

func TestAPastedProgramIsSavedUnderANewName(t *testing.T) {
	s := showFile(t, "1").paste("setImmediate(() => {})\n")
	s.press("ctrl+s").write("a.js").press("enter").want("Not saved")
	s.press("ctrl+s enter").want("Saved pasted.js")
	wantFile(t, "a.js", "1")
	wantFile(t, "pasted.js", "setImmediate(() => {})\n")
}

func TestAnOutsideEditorPausesPlay(t *testing.T) {
	s := showFile(t, "setInterval(() => {})").press("space").want("playing")
	s.press("E").lack("playing")
}
