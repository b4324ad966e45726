package record

import (
	"os"
	"os/exec"
	"os/signal"
	"time"
)

const (
	glanceEvery = 100 * time.Millisecond
	// grace is how long the command's own children may take to end after it, as a server does after npm.
	grace = 3 * time.Second
)

// life is what is seen of a process from outside. One that is killed cannot say when.
type life struct {
	lastSeen time.Time
	over     bool
	signal   string
}

// lives is by process id.
type lives map[int]*life

func (ls lives) of(pid int) *life {
	if ls[pid] == nil {
		ls[pid] = &life{}
	}
	return ls[pid]
}

// glance looks at each recorded process, and reports whether any is alive.
func (ls lives) glance(folder string) (anyAlive bool) {
	for _, thread := range threadsIn(folder) {
		if l := ls.of(thread.pid); !l.over {
			if l.over = !isAlive(thread.pid); !l.over {
				l.lastSeen, anyAlive = time.Now(), true
			}
		}
	}
	return anyAlive
}

func listen() (signals chan os.Signal, stop func()) {
	signals = make(chan os.Signal, len(passedOn))
	for _, s := range passedOn {
		if !signal.Ignored(s) { // as under nohup, and then the command ignores it too
			signal.Notify(signals, s)
		}
	}
	return signals, func() { signal.Stop(signals) }
}

// watch waits for a command that has started, and then a little for what it leaves running.
func watch(cmd *exec.Cmd, folder string, signals <-chan os.Signal) lives {
	ls, ended := lives{}, make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState has the result
		close(ended)
	}()
	ticks := time.NewTicker(glanceEvery)
	defer ticks.Stop()
	for running := true; running; {
		select {
		case s := <-signals:
			if !cameFromTerminal(s) {
				_ = cmd.Process.Signal(s) // it may just have ended
			}
		case <-ticks.C:
			ls.glance(folder)
		case <-ended:
			running = false
		}
	}
	*ls.of(cmd.Process.Pid) = life{lastSeen: time.Now(), over: true}
	for deadline := time.Now().Add(grace); ls.glance(folder) && time.Now().Before(deadline); {
		time.Sleep(glanceEvery / 5)
	}
	return ls
}
