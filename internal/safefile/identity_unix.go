//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// passIdentity gives a file's owner to its successor, and reports whether that can now stand in for it.
func passIdentity(file fs.FileInfo, successor string) bool {
	stat, known := file.Sys().(*syscall.Stat_t)
	return known && stat.Nlink == 1 && os.Chown(successor, int(stat.Uid), int(stat.Gid)) == nil
}
