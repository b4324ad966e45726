package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// CreateScratch is Create for a private file that need not outlast a crash, and so is not waited for.
func CreateScratch(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// WritePrivate makes a file that only its owner can read, in place of any that is there.
func WritePrivate(path string, data []byte) error {
	successor, err := CreateTemp(filepath.Dir(path), ".evtui-*", data)
	if err == nil {
		if err = os.Rename(successor, path); err != nil {
			_ = os.Remove(successor)
		}
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause(err)}
	}
	return nil
}

// CanWritePrivate gives the error that WritePrivate would for the folder, before long work is done.
func CanWritePrivate(path string) error {
	probe, err := os.CreateTemp(filepath.Dir(path), ".evtui-*")
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause(err)}
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
