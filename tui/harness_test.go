package tui

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/tui/work"
)

var update = flag.Bool("update", false, "rewrite the golden screens, docs/keys.md and docs/screen.svg")

// session drives the app as Bubble Tea does, with no terminal.
type session struct {
	testing.TB
	app      *app
	messages chan tea.Msg
	others   []tea.Msg // that the app sent to Bubble Tea
}

// show opens a preset or source text on one runtime, or on two as "browser,node10".
func show(t testing.TB, width, height int, runtimes, program string) *session {
	return start(t, width, height, optionsFor(t, runtimes, program))
}

func optionsFor(t testing.TB, runtimes, program string) Options {
	options := Options{Input: tracetest.Input(t, "", program), Runtimes: strings.Split(runtimes, ",")}
	if _, found := presets.Find(program); found {
		options.Preset = program
	}
	return options
}

// showFile writes a.js in a new folder, makes that the current one, and opens the file on Node.
func showFile(t *testing.T, text string) *session {
	t.Chdir(t.TempDir())
	writeFile(t, "a.js", text)
	return showPath(t, "a.js")
}

func showPath(t testing.TB, path string) *session {
	return start(t, 80, 24, Options{Input: tracetest.Open(t, "", path), Runtimes: []string{"node"}})
}

func start(t testing.TB, width, height int, options Options) *session {
	s := launch(t, width, height, options)
	s.settle()
	return s
}

func launch(t testing.TB, width, height int, options Options) *session {
	a, err := newApp(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.close)
	s := &session{TB: t, app: a, messages: make(chan tea.Msg, 256)}
	s.execute(a.Init())
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s
}

func (s *session) execute(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	ctx := s.Context()
	go func() {
		switch msg := cmd().(type) {
		case nil:
		case tea.BatchMsg:
			for _, cmd := range msg {
				s.execute(cmd)
			}
		default:
			select {
			case s.messages <- msg:
			case <-ctx.Done():
			}
		}
	}()
}

func (s *session) send(msg tea.Msg) {
	_, cmd := s.app.Update(msg)
	s.execute(cmd)
	s.app.View()
}

// until handles messages until a condition holds.
func (s *session) until(holds func() bool) {
	s.Helper()
	for deadline := time.After(time.Minute); !holds(); {
		select {
		case msg := <-s.messages:
			if _, own := msg.(work.Report); !own {
				s.others = append(s.others, msg)
			}
			s.send(msg)
		case <-deadline:
			s.Fatalf("waited in vain, with this on the screen:\n%s", s.text())
		}
	}
}

func (s *session) settle() {
	s.Helper()
	s.until(func() bool { return s.app.pool.Idle() })
}

func (s *session) await(text string) {
	s.Helper()
	s.until(func() bool { return s.shows(text) })
	s.settle()
}

func keyPress(name string) tea.KeyPressMsg {
	var k tea.KeyPressMsg
	for prefix, mod := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "shift+": tea.ModShift} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			name, k.Mod = rest, mod
		}
	}
	k.Code = map[string]rune{
		"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "backspace": tea.KeyBackspace,
		"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd,
		"pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "delete": tea.KeyDelete,
	}[name]
	if k.Code == 0 {
		k.Code, _ = utf8.DecodeRuneInString(name)
		if k.Mod == 0 {
			k.Text = name
		}
	}
	return k
}

// press presses keys that are named with spaces between them, waiting for each one's work.
func (s *session) press(keys string) *session {
	s.Helper()
	for name := range strings.FieldsSeq(keys) {
		s.send(keyPress(name))
		s.settle()
	}
	return s
}

func (s *session) write(text string) *session {
	for _, r := range text {
		s.send(keyPress(string(r)))
	}
	return s
}

func (s *session) paste(text string) *session {
	s.send(tea.PasteMsg{Content: text})
	s.settle()
	return s
}

// locate gives the cell where some text starts on the screen.
func (s *session) locate(text string) tea.Mouse {
	s.Helper()
	for y, row := range strings.Split(s.text(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			return tea.Mouse{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft}
		}
	}
	s.Fatalf("%q is not on the screen:\n%s", text, s.text())
	return tea.Mouse{}
}

func (s *session) click(at tea.Mouse) *session {
	s.send(tea.MouseClickMsg(at))
	s.settle()
	return s
}

func (s *session) text() string { return ansi.Strip(s.app.View().Content) }

// shows reports whether text is on the screen, however it is wrapped or padded.
func (s *session) shows(text string) bool {
	squeeze := func(text string) string {
		return strings.Join(strings.Fields(strings.ReplaceAll(text, "│", " ")), " ")
	}
	return strings.Contains(squeeze(s.text()), squeeze(text))
}

func (s *session) want(texts ...string) *session {
	s.Helper()
	for _, text := range texts {
		if !s.shows(text) {
			s.Fatalf("%q is not on the screen:\n%s", text, s.text())
		}
	}
	return s
}

func (s *session) lack(text string) *session {
	s.Helper()
	if s.shows(text) {
		s.Fatalf("%q is on the screen:\n%s", text, s.text())
	}
	return s
}

// wantConsole checks all that one side has printed by its current step.
func (s *session) wantConsole(side int, want string) *session {
	s.Helper()
	trace, step := s.app.stage.Sides[side].Trace, s.app.stage.At[side]
	var lines []string
	for n := range trace.LineCount(step) {
		lines = append(lines, trace.Line(n, step).Text)
	}
	if got := strings.Join(lines, " "); got != want {
		s.Fatalf("side %d has printed %q, want %q:\n%s", side, got, want, s.text())
	}
	return s
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantFile(t testing.TB, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Fatalf("%s holds\n%s\nwant\n%s\n(%v)", path, got, want, err)
	}
}

// golden holds text to a file, which -update rewrites.
func golden(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		writeFile(t, path, text)
	}
	if want, _ := os.ReadFile(path); string(want) != text {
		t.Errorf("%s is out of date; if this is right, run go test ./tui -update:\n%s", path, text)
	}
}

func (s *session) resize(width, height int) *session {
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	s.settle()
	return s
}
