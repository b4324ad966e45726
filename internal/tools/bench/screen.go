//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/creack/pty"
)

// screenCost is what the real binary takes in a pseudo-terminal.
type screenCost struct {
	firstFrame time.Duration
	idleShare  float64 // of one core
}

// watchScreen opens a file of just under 1,000 lines several times, and the last time leaves it alone.
func (w workshop) watchScreen() (spent screenCost, err error) {
	const settle, idle = time.Second, 3 * time.Second
	path, err := w.save(longFile, 995)
	if err != nil {
		return spent, err
	}
	var times [5]time.Duration
	for i := range times {
		times[i], err = w.openScreen(path, func(pid int) {
			if i == len(times)-1 {
				time.Sleep(settle)
				before := processorTime(pid)
				time.Sleep(idle)
				spent.idleShare = float64(processorTime(pid)-before) / float64(idle)
			}
		})
		if err != nil {
			return spent, err
		}
	}
	slices.Sort(times[:])
	spent.firstFrame = times[len(times)/2]
	return spent, nil
}

// openScreen times the first frame of a split view, and ends the process once watch returns.
func (w workshop) openScreen(path string, watch func(pid int)) (time.Duration, error) {
	const patience = 30 * time.Second
	process := exec.Command(w.evtui(), path, "--compare", "browser,node")
	process.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8")
	start := time.Now()
	terminal, err := pty.StartWithSize(process, &pty.Winsize{Cols: 200, Rows: 50})
	if err != nil {
		return 0, err
	}
	stop := func() { _ = process.Process.Kill() }
	defer func() {
		stop()
		_ = process.Wait()
		terminal.Close()
	}()
	defer time.AfterFunc(patience, stop).Stop()

	if err := readUntil(terminal, "Call stack"); err != nil {
		return 0, err
	}
	firstFrame := time.Since(start)
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	watch(process.Process.Pid)
	return firstFrame, nil
}

func readUntil(r io.Reader, text string) error {
	var seen []byte
	for buffer := make([]byte, 1<<16); !bytes.Contains(seen, []byte(text)); {
		n, err := r.Read(buffer)
		seen = append(seen, buffer[:n]...)
		if err != nil {
			return fmt.Errorf("%w after %q", err, seen)
		}
	}
	return nil
}

// processorTime is how long the threads of a process have run, to the nanosecond.
func processorTime(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, path := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(path) // the thread may have ended
		_, _ = fmt.Sscan(string(text), &ran)
		total += ran
	}
	return total
}
