package vfs

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

type mapDisk struct{ fstest.MapFS }

func (d mapDisk) ReadFile(name string) ([]byte, error)  { return d.MapFS[name[1:]].Data, nil }
func (d mapDisk) Stat(name string) (fs.FileInfo, error) { return d.MapFS.Stat(name[1:]) }

func (d mapDisk) ReadDir(name string) (infos []fs.FileInfo, err error) {
	entries, err := d.MapFS.ReadDir(name[1:])
	for _, entry := range entries {
		info, _ := entry.Info()
		infos = append(infos, info)
	}
	return infos, err
}

func newProject() (*FS, mapDisk) {
	disk := mapDisk{fstest.MapFS{
		"project/a.txt":     {Data: []byte("real")},
		"project/src/b.txt": {Data: []byte("nested")},
		"secret.txt":        {Data: []byte("outside")},
	}}
	return New(disk, "/project", "/project", func() float64 { return 0 }), disk
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, f *FS, name string) string {
	t.Helper()
	fd, err := f.Open(name, 0, 0o666)
	must(t, err)
	data := make([]byte, 64)
	n, err := f.Read(fd, data, Here)
	must(t, errors.Join(err, f.Close(fd)))
	return string(data[:n])
}

func write(f *FS, name string, flags int, data []byte, position int) error {
	fd, err := f.Open(name, flags, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(f.Write(fd, data, position), f.Close(fd))
}

func TestWritesNeverReachTheDisk(t *testing.T) {
	f, disk := newProject()
	must(t, write(f, "a.txt", ReadWrite, []byte("X"), 0))
	must(t, write(f, "a.txt", WriteOnly|Append, []byte("ly"), 0))
	if got := read(t, f, "a.txt"); got != "Xeally" {
		t.Errorf("the program reads %q, want Xeally", got)
	}
	if got := string(disk.MapFS["project/a.txt"].Data); got != "real" {
		t.Errorf("the disk's bytes became %q", got)
	}
}

func TestOnlyTheProjectIsVisible(t *testing.T) {
	f, _ := newProject()
	for _, name := range []string{"/secret.txt", "../secret.txt", "src/../../secret.txt", ""} {
		if _, err := f.Open(name, 0, 0o666); !errors.Is(err, ENOENT) {
			t.Errorf("Open(%q) gave %v, want ENOENT", name, err)
		}
	}
}

func TestRealEntriesMoveAndVanish(t *testing.T) {
	f, _ := newProject()
	f.Add("given/c.txt", []byte("given"))
	must(t, f.Rename("src", "lib"))
	must(t, f.Remove("a.txt", false))
	if names, _ := f.ReadDir("."); !slices.Equal(names, []string{"given", "lib"}) {
		t.Errorf("the project lists %v", names)
	}
	if got := read(t, f, "lib/b.txt") + read(t, f, "given/c.txt"); got != "nestedgiven" {
		t.Errorf("read %q", got)
	}
	if err := f.Rename("lib", "lib/inner"); !errors.Is(err, EINVAL) {
		t.Errorf("moving a folder into itself gave %v", err)
	}
}

func TestSpaceIsLimitedAndGivenBack(t *testing.T) {
	f, _ := newProject()
	if err := write(f, "far", WriteOnly|Create, []byte("x"), 1<<53); !errors.Is(err, ENOSPC) {
		t.Errorf("a write far past the end gave %v", err)
	}
	must(t, write(f, "one", WriteOnly|Create, bytes.Repeat([]byte("x"), 10), Here))
	if err := write(f, "two", WriteOnly|Create, nil, MaxWritten-9); !errors.Is(err, ENOSPC) {
		t.Errorf("overfilling gave %v", err)
	}
	fd, err := f.Open("one", ReadWrite, 0o666)
	must(t, errors.Join(err, f.Remove("one", false), f.Write(fd, []byte(strings.Repeat("y", 20)), Here)))
	if f.written != 20 {
		t.Errorf("an open file with no name holds %d bytes, want 20", f.written)
	}
	must(t, f.Close(fd))
	if f.written != 0 {
		t.Errorf("%d bytes are still held", f.written)
	}
}
