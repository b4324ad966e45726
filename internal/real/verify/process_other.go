//go:build !unix

package verify

import "os/exec"

// killAsGroup has no process groups to use here, so only cmd itself is ended.
func killAsGroup(*exec.Cmd) {}
