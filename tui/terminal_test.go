//go:build unix

package tui

import (
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patienceOfATest only keeps a broken build from hanging the tests.
const patienceOfATest = 2 * time.Minute

// terminal is the real binary in a pseudo-terminal, seen through an emulator.
type terminal struct {
	*testing.T
	process       *exec.Cmd
	keyboard, tty *os.File
	before        *term.State

	mu       sync.Mutex
	emulator *vt.Emulator
	output   strings.Builder
}

func openTerminal(t *testing.T, process *exec.Cmd) *terminal {
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	tm := &terminal{T: t, process: process, keyboard: keyboard, tty: tty, emulator: vt.NewEmulator(80, 24)}
	tm.before, _ = term.GetState(keyboard.Fd())
	process.Stdout, process.Stderr = tty, tty
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	if err := pty.Setsize(keyboard, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		tty.Close()
		keyboard.Close()
	})
	go func() { _, _ = io.Copy(tm, keyboard) }()
	go func() { _, _ = io.Copy(keyboard, tm.emulator) }() // its answers to queries
	return tm
}

func (tm *terminal) Write(data []byte) (int, error) {
	tm.mu.Lock()
	defer tm.mu.Unlock()
	tm.output.Write(data)
	return tm.emulator.Write(data)
}

func (tm *terminal) seen() (screen, output string) {
	tm.mu.Lock()
	defer tm.mu.Unlock()
	return tm.emulator.String(), tm.output.String()
}

// expect types keys, and waits for text on the screen.
func (tm *terminal) expect(keys, text string) {
	tm.Helper()
	if _, err := tm.keyboard.WriteString(keys); err != nil {
		tm.Fatal(err)
	}
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if screen, _ := tm.seen(); strings.Contains(screen, text) {
			return
		} else if time.Since(start) > patienceOfATest {
			tm.Fatalf("%q never showed:\n%s", text, screen)
		}
	}
}

func (tm *terminal) signal(signal syscall.Signal) {
	tm.Helper()
	if err := tm.process.Process.Signal(signal); err != nil {
		tm.Fatal(err)
	}
}

// wantRestored waits for the process to end well, and to leave the terminal as it found it.
func (tm *terminal) wantRestored() {
	tm.Helper()
	defer time.AfterFunc(patienceOfATest, func() { _ = tm.process.Process.Kill() }).Stop()
	if err := tm.process.Wait(); err != nil {
		tm.Error(err)
	}
	after, _ := term.GetState(tm.keyboard.Fd())
	if _, err := tm.tty.WriteString("the end"); err != nil {
		tm.Fatal(err)
	}
	tm.expect("", "the end") // so all that came before it has been read
	_, output := tm.seen()
	if !reflect.DeepEqual(after, tm.before) {
		tm.Error("the terminal's modes were not restored")
	}
	for _, reset := range []string{ansi.ResetModeAltScreenSaveCursor, ansi.ResetModeMouseButtonEvent} {
		if strings.LastIndex(output, reset) < strings.LastIndex(output, strings.Replace(reset, "l", "h", 1)) {
			tm.Errorf("%q was not sent last", reset)
		}
	}
}
