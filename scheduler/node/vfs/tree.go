// Package vfs is the file system that a program sees: a tree in memory, laid over a read-only view
// of the real project. Nothing that a program writes reaches the disk.
package vfs

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Errno is a failure, by its POSIX name.
type Errno string

func (e Errno) Error() string { return string(e) }

// The failures. An error that wraps one may also wrap the reason that the Disk gave.
const (
	EACCES    Errno = "EACCES"
	EBADF     Errno = "EBADF"
	EEXIST    Errno = "EEXIST"
	EINVAL    Errno = "EINVAL"
	EISDIR    Errno = "EISDIR"
	EIO       Errno = "EIO"
	EMFILE    Errno = "EMFILE"
	ENOENT    Errno = "ENOENT"
	ENOSPC    Errno = "ENOSPC"
	ENOTDIR   Errno = "ENOTDIR"
	ENOTEMPTY Errno = "ENOTEMPTY"
)

// Disk is the part of the real disk that may be read. Paths are absolute and slash-separated.
type Disk interface {
	ReadFile(name string) ([]byte, error)
	Stat(name string) (fs.FileInfo, error)
	ReadDir(name string) ([]fs.FileInfo, error)
}

// FS is one run's file system. Relative paths start at Cwd.
type FS struct {
	Cwd string

	disk    Disk
	now     func() float64
	start   float64
	root    *node
	open    map[int]*file
	inodes  int
	written int // bytes held in memory
}

// A node is a file or a folder. One that came from the disk reads its contents when they are needed.
type node struct {
	Info
	real     string // where the contents still are, if on the disk
	data     []byte
	owned    bool // data is this run's to change, and counts towards MaxWritten
	opened   int  // descriptors that lead here
	unlinked bool
	children map[string]*node // a nil entry hides what the disk has under that name
}

// Info describes a file or a folder.
type Info struct {
	Dir      bool
	Size     int
	Mode     int
	Inode    int
	Born     float64 // in milliseconds, as Date.now gives
	Accessed float64 // only utimes moves it, as on a disk mounted with noatime
	Modified float64
	Changed  float64
}

// What a mode may allow. The program is an ordinary user who owns every file.
const (
	mayEnter = 1 << iota
	mayWrite
	mayRead
)

const umask = 0o022

func (i *Info) permits(wanted int) error {
	if i.Mode>>6&wanted != wanted {
		return EACCES
	}
	return nil
}

func (i *Info) bornAt(now float64) { i.Born, i.Accessed, i.Modified, i.Changed = now, now, now, now }

// New returns a file system that shows the disk under root. now is the program's clock.
func New(disk Disk, root, cwd string, now func() float64) *FS {
	f := &FS{Cwd: cwd, disk: disk, now: now, start: now(), open: map[int]*file{}}
	f.root = f.newNode(true)
	for _, dir := range []string{"/tmp", "/home/user"} {
		f.makeFolders(dir)
	}
	f.makeFolders(root).real = root
	return f
}

func (f *FS) newNode(dir bool) *node {
	f.inodes++
	n := &node{Info: Info{Dir: dir, Mode: 0o644, Inode: f.inodes}}
	n.bornAt(f.now())
	if dir {
		n.Mode, n.Size, n.children = 0o755, 4096, map[string]*node{}
	}
	return n
}

// makeFolders makes sure that dir and all above it are folders.
func (f *FS) makeFolders(dir string) *node {
	at := f.root
	for _, name := range segments(dir) {
		next, err := f.child(at, name)
		if err != nil || !next.Dir {
			next = f.newNode(true)
			at.children[name] = next
		}
		at = next
	}
	return at
}

// Add puts a file in place before the program starts, with any folders that it needs.
func (f *FS) Add(name string, data []byte) {
	dir, base := path.Split(f.Abs(name))
	n := f.newNode(false)
	n.data, n.Size = data, len(data)
	f.makeFolders(dir).children[base] = n
}

// Abs returns the clean absolute form of a path.
func (f *FS) Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(f.Cwd, name)
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

func (f *FS) child(dir *node, name string) (*node, error) {
	if !dir.Dir {
		return nil, ENOTDIR
	}
	if err := dir.permits(mayEnter); err != nil {
		return nil, err
	}
	n, known := dir.children[name]
	if n != nil {
		return n, nil
	}
	if known || dir.real == "" {
		return nil, ENOENT
	}
	real := path.Join(dir.real, name)
	info, err := f.disk.Stat(real)
	if err != nil {
		return nil, errors.Join(ENOENT, err)
	}
	n = f.newNode(info.IsDir())
	n.real = real
	n.bornAt(f.start)
	if !n.Dir {
		n.Size = int(info.Size())
	}
	dir.children[name] = n
	return n, nil
}

func (f *FS) find(name string) (n *node, err error) {
	if name == "" {
		return nil, ENOENT
	}
	n = f.root
	for _, segment := range segments(f.Abs(name)) {
		if n, err = f.child(n, segment); err != nil {
			return nil, err
		}
	}
	if !n.Dir && strings.HasSuffix(name, "/") {
		return nil, ENOTDIR
	}
	return n, nil
}

// A place is a name in a folder that may be changed, and the node that is there now, if any.
type place struct {
	dir  *node
	name string
	*node
}

func (f *FS) place(name string) (place, error) {
	above, base := path.Split(f.Abs(name))
	dir, err := f.find(above)
	switch {
	case name == "":
		return place{}, ENOENT
	case err != nil:
		return place{}, err
	case base == "":
		return place{}, EINVAL
	}
	n, _ := f.child(dir, base)
	return place{dir, base, n}, dir.permits(mayWrite | mayEnter)
}

func (f *FS) put(p place, n *node) {
	p.dir.children[p.name] = n
	p.dir.Modified, p.dir.Changed = f.now(), f.now()
}

// Stat describes what is at a path.
func (f *FS) Stat(name string) (Info, error) {
	n, err := f.find(name)
	if err != nil {
		return Info{}, err
	}
	return n.Info, nil
}

// Access says whether a path's mode allows all that the bits of access(2) ask for.
func (f *FS) Access(name string, wanted int) error {
	n, err := f.find(name)
	if err != nil {
		return err
	}
	return n.permits(wanted)
}

// Amend changes the description of what is at a path, as chmod and utimes do.
func (f *FS) Amend(name string, change func(*Info)) error {
	n, err := f.find(name)
	if err == nil {
		change(&n.Info)
		n.Changed = f.now()
	}
	return err
}

// ReadDir lists a folder in order of name.
func (f *FS) ReadDir(name string) ([]string, error) {
	dir, err := f.find(name)
	if err != nil {
		return nil, err
	}
	if !dir.Dir {
		return nil, ENOTDIR
	}
	return f.list(dir), dir.permits(mayRead)
}

func (f *FS) list(dir *node) (names []string) {
	if dir.real != "" {
		onDisk, _ := f.disk.ReadDir(dir.real) // a folder that cannot be read looks empty
		for _, info := range onDisk {
			if _, known := dir.children[info.Name()]; !known {
				names = append(names, info.Name())
			}
		}
	}
	for name, n := range dir.children {
		if n != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Mkdir makes one folder.
func (f *FS) Mkdir(name string, mode int) error {
	if _, err := f.find(name); err == nil {
		return EEXIST
	}
	p, err := f.place(name)
	if err == nil {
		dir := f.newNode(true)
		dir.Mode = mode & 0o7777 &^ umask
		f.put(p, dir)
	}
	return err
}

// Remove deletes a file, or with dir an empty folder.
func (f *FS) Remove(name string, dir bool) error {
	p, err := f.place(name)
	switch {
	case err != nil:
		return err
	case p.node == nil:
		return ENOENT
	}
	if err := f.replaceable(p.node, dir); err != nil {
		return err
	}
	f.release(p.node)
	f.put(p, nil)
	return nil
}

// replaceable says why a node cannot give way to a file, or with dir to a folder.
func (f *FS) replaceable(n *node, dir bool) error {
	switch {
	case n.Dir && !dir:
		return EISDIR
	case !n.Dir && dir:
		return ENOTDIR
	case n.Dir && len(f.list(n)) > 0:
		return ENOTEMPTY
	}
	return nil
}

// Rename moves a file or a folder.
func (f *FS) Rename(from, to string) error {
	source, err := f.place(from)
	if err != nil {
		return err
	}
	target, err := f.place(to)
	switch {
	case err != nil:
		return err
	case source.node == nil:
		return ENOENT
	case source.node == target.node:
		return nil
	case strings.HasPrefix(f.Abs(to), f.Abs(from)+"/"):
		return EINVAL
	case target.node != nil:
		if err := f.replaceable(target.node, source.Dir); err != nil {
			return err
		}
		f.release(target.node)
	}
	f.put(source, nil)
	f.put(target, source.node)
	return nil
}
