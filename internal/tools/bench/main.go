//go:build linux

// Bench measures evtui against its speed targets, and prints the figures of docs/performance.md.
// It needs node and hyperfine. Run it from the root of the repository, on a quiet machine:
//
//	go run ./internal/tools/bench [-w]
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const (
	page    = "docs/performance.md"
	heading = "## Figures\n"
)

func main() {
	write := flag.Bool("w", false, "also put the main figures into "+page)
	flag.Parse()
	if err := run(*write); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(write bool) error {
	folder, err := os.MkdirTemp("", "evtui-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	figures, err := workshop(folder).report()
	if err != nil {
		return err
	}
	fmt.Print(figures.summary(), figures.details())
	if !write {
		return nil
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	prose, _, _ := strings.Cut(string(text), heading)
	return os.WriteFile(page, []byte(prose+figures.summary()), 0o644)
}

// workshop is the folder that holds the binary and the programs while they are measured.
type workshop string

func (w workshop) path(name string) string { return filepath.Join(string(w), name) }
func (w workshop) evtui() string           { return w.path("evtui") }

// results is all that is measured.
type results struct {
	machine    string
	example    duel
	screen     screenCost
	commands   []commandCosts
	others     []commandCosts
	recording  []target
	benchmarks benchmarks
}

func (w workshop) report() (r results, err error) {
	if err := os.Unsetenv("NODE_EXTRA_CA_CERTS"); err != nil { // it slows Node's start
		return r, err
	}
	for _, stage := range []struct {
		name string
		do   func() error
	}{
		{"building", func() error {
			_, err := output("go", "build", "-o", w.evtui(), ".")
			return err
		}},
		{"machine", func() (err error) { r.machine, err = describeMachine(); return err }},
		{"the example against Node", func() (err error) { r.example, err = w.raceNode(); return err }},
		{"the screen in a terminal", func() (err error) { r.screen, err = w.watchScreen(); return err }},
		{"every command", func() (err error) { r.commands, err = w.timeAll(mainPrograms, allCommands, true); return err }},
		{"other programs", func() (err error) { r.others, err = w.timeAll(otherPrograms, runAndRecord, false); return err }},
		{"recording a real Node", func() (err error) { r.recording, err = w.recordingTargets(); return err }},
		{"Go benchmarks", func() (err error) { r.benchmarks, err = runBenchmarks(); return err }},
	} {
		fmt.Fprintln(os.Stderr, "bench:", stage.name)
		if err := stage.do(); err != nil {
			return r, fmt.Errorf("%s: %w", stage.name, err)
		}
	}
	return r, nil
}

func describeMachine() (string, error) {
	node, err := output("node", "--version")
	if err != nil {
		return "", err
	}
	info, err := os.ReadFile("/proc/cpuinfo")
	processor := runtime.GOARCH
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); name != nil {
		processor = string(name[1])
	}
	return fmt.Sprintf("%d cores of %s, Linux, %s, Node %s",
		runtime.NumCPU(), processor, runtime.Version(), strings.TrimSpace(node)), err
}

// output runs a tool and gives what it printed.
func output(tool string, args ...string) (string, error) {
	text, err := exec.Command(tool, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", tool, err, text)
	}
	return string(text), nil
}
