package engine

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// setAccess lets whole pages be read and written, or makes every access fault. The pages must be
// committed, and from one call of VirtualAlloc.
func setAccess(pages []byte, allowed bool) error {
	var was, access uint32 = 0, windows.PAGE_NOACCESS
	if allowed {
		access = windows.PAGE_READWRITE
	}
	return windows.VirtualProtect(uintptr(unsafe.Pointer(&pages[0])), uintptr(len(pages)), access, &was)
}
