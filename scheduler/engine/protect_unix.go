//go:build unix

package engine

import "golang.org/x/sys/unix"

// setAccess lets whole pages be read and written, or makes every access fault.
func setAccess(pages []byte, allowed bool) error {
	if allowed {
		return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE)
	}
	return unix.Mprotect(pages, unix.PROT_NONE)
}
