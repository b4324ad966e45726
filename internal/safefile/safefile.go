// Package safefile writes files whole or not at all. Every file that evtui writes goes through it.
package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Create makes a file that must not exist yet. If that fails, there is none.
func Create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return fill(file, data)
}

// CreateTemp is Create for a private file, which it names as os.CreateTemp does.
func CreateTemp(folder, pattern string, data []byte) (path string, err error) {
	file, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return "", err
	}
	return file.Name(), fill(file, data)
}

func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// Write gives a file new contents, and keeps its mode, owner and links. If that fails, it has its old
// bytes. The mode is for a file that does not exist.
func Write(path string, data []byte, mode fs.FileMode) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		link, notALink := os.Readlink(path)
		if notALink != nil {
			return Create(path, data, mode)
		} else if !filepath.IsAbs(link) {
			folder, _ := filepath.Split(path) // not cleaned, as the folder may be a link too
			link = folder + link
		}
		return Write(link, data, mode)
	} else if err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_RDWR, 0) // a rename alone would replace a read-only file
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	successor, err := CreateTemp(filepath.Dir(target), ".evtui-*", data)
	if err == nil {
		if passIdentity(info, successor) && os.Chmod(successor, info.Mode()) == nil && os.Rename(successor, target) == nil {
			return nil
		}
		_ = os.Remove(successor)
	} else if !errors.Is(err, fs.ErrPermission) {
		return &fs.PathError{Op: "write", Path: path, Err: cause(err)}
	}
	return overwrite(file, data)
}

// cause is an error without the path of the temporary file, which means nothing to a person.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// overwrite is for a file that no other can stand in for: it has hard links or another owner, or its
// folder takes no new file.
func overwrite(file *os.File, data []byte) error {
	old, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(data, 0); err == nil {
		err = file.Sync()
	}
	if err != nil {
		_, _ = file.WriteAt(old, 0) // it gets at least as far as the write that failed
		return errors.Join(err, file.Truncate(int64(len(old))))
	}
	return file.Truncate(int64(len(data)))
}
