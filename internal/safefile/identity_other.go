//go:build !unix

package safefile

import "io/fs"

// passIdentity reports false, as a successor would lack the file's access list.
func passIdentity(fs.FileInfo, string) bool { return false }
