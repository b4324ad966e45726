//go:build unix

package tui

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// installation is the real binary, for people who each have a home folder of their own.
type installation string

// open runs a shell command in a terminal, in a new home that holds a.js. $0 is the binary.
func (binary installation) open(t *testing.T, program, command string) *terminal {
	home := t.TempDir()
	t.Chdir(home)
	writeFile(t, "a.js", program)
	process := exec.Command("sh", "-c", command, string(binary))
	process.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "HOME="+home, "XDG_CONFIG_HOME="+home, "TMPDIR="+home, "VISUAL=")
	return openTerminal(t, process)
}

const openFile = `exec "$0" a.js`

func wantFiles(t *testing.T, pattern string, count int) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != count {
		t.Fatalf("%s matches %q, want %d files", pattern, paths, count)
	}
	return paths
}

func TestTheRealBinaryInATerminal(t *testing.T) {
	binary := installation(filepath.Join(t.TempDir(), "evtui"))
	if output, err := exec.Command("go", "build", "-o", string(binary), "..").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Run("piped, edited outside, pasted and terminated", binary.testAWholeVisit)
	t.Run("a failed save keeps the old bytes", binary.testAFailedSave)
	t.Run("a save keeps links, mode and encoding", binary.testAGoodSave)
	t.Run("save as expands a tilde", binary.testSaveAs)
	t.Run("SIGQUIT keeps the edit", binary.testSIGQUIT)
	t.Run("a small window takes no text", binary.testASmallWindow)
	t.Run("quitting drops the keys that wait", binary.testQuittingABusyScreen)
	t.Run("a run that is stuck in a built-in stops on a reload", binary.testReloadingAStuckRun)
}

func (binary installation) testAWholeVisit(t *testing.T) {
	editor := filepath.Join(t.TempDir(), "editor.sh")
	writeFile(t, editor, `echo "console.log('opened at $1')" >> "$2"`)
	tm := binary.open(t, "console.log('piped', 1 + 1)\nsetImmediate(() => {})\n", `VISUAL="sh `+editor+`" exec "$0" - <a.js`)
	tm.expect("", "it uses setImmediate")
	tm.expect(".", "piped 2")
	tm.expect("lE", "console.log('opened at +2')")
	tm.expect("\x1b[200~setInterval(() => console.log('again', 6 * 7))\x1b[201~.", "again 42")
	tm.signal(syscall.SIGTERM)
	tm.expect("", "your unsaved edits")
	tm.wantRestored()
}

func (binary installation) testAFailedSave(t *testing.T) {
	program := strings.Repeat("console.log('a line')\n", 200)
	tm := binary.open(t, program, "ulimit -f 2; "+openFile)
	tm.expect("", "step 1/")
	tm.expect("e// more\r\x13", "Not saved")
	wantFile(t, "a.js", program)
	tm.expect("\x03", "could not be kept")
	wantFiles(t, ".evtui-*", 0)
	wantFiles(t, "evtui/drafts/*", 0)
}

func (binary installation) testAGoodSave(t *testing.T) {
	const loneSurrogate = "/\x00/\x00\x00\xd8"
	tm := binary.open(t, "\xff\xfe"+loneSurrogate, `chmod 751 a.js; ln -s a.js link.js; exec "$0" link.js`)
	tm.expect("", "step 1/")
	tm.expect("e1\x13", "Saved")
	wantFile(t, "a.js", "\xff\xfe1\x00"+loneSurrogate)
	if info, err := os.Stat("link.js"); err != nil || info.Mode() != 0o751 {
		t.Errorf("the file is now %v (%v)", info, err)
	}
}

func (binary installation) testSaveAs(t *testing.T) {
	tm := binary.open(t, "let kept", `exec "$0" - <a.js`)
	tm.expect("", "step 1/")
	tm.expect("\x13~/b.js\r", "Saved")
	wantFile(t, "b.js", "let kept")
}

func (binary installation) testSIGQUIT(t *testing.T) {
	tm := binary.open(t, "1", openFile)
	tm.expect("", "step 1/")
	tm.expect("e432", "4321")
	tm.signal(syscall.SIGQUIT)
	tm.expect("", "your unsaved edits")
	tm.wantRestored()
	wantFile(t, wantFiles(t, "evtui/drafts/*", 1)[0], "4321")
}

func (binary installation) testASmallWindow(t *testing.T) {
	tm := binary.open(t, "1", openFile)
	tm.expect("", "step 1/")
	tm.expect("e432", "4321")
	if err := pty.Setsize(tm.keyboard, &pty.Winsize{Cols: 60, Rows: 20}); err != nil {
		t.Fatal(err)
	}
	tm.expect("", "too small")
	tm.expect("xyq", "your unsaved edits")
	tm.wantRestored()
	wantFile(t, wantFiles(t, "evtui/drafts/*", 1)[0], "4321")
}

// Each waiting key would take its time, so that together they would outlast the test's patience.
func (binary installation) testQuittingABusyScreen(t *testing.T) {
	held := strings.Repeat(".", 500)
	for _, keys := range []string{"\x03", "q"} {
		tm := binary.open(t, "while (true) {}", openFile)
		tm.expect("", "step 1/")
		tm.expect(held, "Working")
		tm.expect(keys, "")
		tm.wantRestored()
	}
	tm := binary.open(t, "while (true) {}", openFile)
	tm.expect("", "step 1/")
	tm.expect(held, "Working")
	tm.expect("\x1b[27u?", "step, step back")
}

// A process whose run burned on would have its threads running at every look. It is only watched on Linux.
func (binary installation) testReloadingAStuckRun(t *testing.T) {
	tm := binary.open(t, "const a = []; a[3e9] = 1; a.includes(2)", openFile)
	threads := fmt.Sprintf("/proc/%d/task/*/stat", tm.process.Process.Pid)
	if paths, _ := filepath.Glob(threads); paths == nil {
		t.Skip("there is no /proc")
	}
	tm.expect("", "step 1/")
	for _, program := range []string{"const b = []; b[3e9] = 1; b.includes(2)", "let calm"} {
		writeFile(t, "a.js", program)
		tm.expect("R", program)
	}
	isRunning := func(path string) bool {
		stat, _ := os.ReadFile(path)
		return strings.Contains(string(stat), ") R ")
	}
	for start, calm := time.Now(), 0; calm < 20; time.Sleep(5 * time.Millisecond) {
		calm++
		if paths, _ := filepath.Glob(threads); slices.ContainsFunc(paths, isRunning) {
			calm = 0
		}
		if time.Since(start) > patienceOfATest/10 {
			t.Fatal("a run that was left behind still uses a core")
		}
	}
}
