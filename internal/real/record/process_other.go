//go:build !unix

package record

import (
	"os"
	"syscall"
)

var passedOn = []os.Signal{os.Interrupt}

// cameFromTerminal is always so: the console tells each of its processes.
func cameFromTerminal(os.Signal) bool { return true }

func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}

func signalName(s syscall.Signal) string { return s.String() }
