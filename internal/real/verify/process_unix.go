//go:build unix

package verify

import (
	"os/exec"
	"syscall"
)

// killAsGroup makes the end of cmd's context also end the processes that it has started.
func killAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
