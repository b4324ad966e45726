package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(inEnglish{m}, map[string]func(){
		"evtui":       func() { os.Exit(Main(os.Args[1:])) },
		"fakeruntime": fakeRuntime,
	})
}

// inEnglish hides the machine's locale from the commands that tests start.
type inEnglish struct{ tests *testing.M }

func (e inEnglish) Run() int {
	_ = os.Setenv("LC_ALL", "C")
	return e.tests.Run()
}

// fakeRuntime stands in for Node. It prints the words of the comment on the program's first line,
// one to a line, and leaves a file behind. It fails in a folder that already has that file, outside
// a run's folder, and if it may colour its output. As a shim does, it takes its version from a file.
func fakeRuntime() {
	folder, _ := os.Getwd()
	if _, coloured := os.LookupEnv("FORCE_COLOR"); coloured || !strings.Contains(folder, "evtui-verify-") {
		os.Exit(8)
	}
	if os.Args[1] == "--version" {
		if pin, err := os.ReadFile("pinned"); err == nil {
			fmt.Println(string(pin))
			return
		}
		fmt.Println(cmp.Or(os.Getenv("FAKE_VERSION"), "v26.0.0"))
		return
	}
	program, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err != nil || os.Mkdir("left-behind", 0o700) != nil {
		os.Exit(9)
	}
	comment, _, _ := strings.Cut(strings.TrimPrefix(string(program), "//"), "\n")
	for word := range strings.FieldsSeq(comment) {
		if word == "HANG" {
			time.Sleep(time.Minute)
		}
		fmt.Println(word)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			projects, err := filepath.Abs("../../testdata/projects")
			env.Setenv("PROJECTS", projects)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command `exits CODE PROGRAM ARGS...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(codeOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

// codeOf gives the exit code behind the error of a finished command, or -1.
func codeOf(err error) int {
	var exit *exec.ExitError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return exit.ExitCode()
	}
	return -1
}
