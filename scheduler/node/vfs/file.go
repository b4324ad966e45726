package vfs

import (
	"errors"
	"slices"
)

// MaxWritten is the size of the in-memory disk. Writing more fails with ENOSPC.
const MaxWritten = 128 << 20

// The flags of Open, with Linux's values.
const (
	WriteOnly = 0o1
	ReadWrite = 0o2
	Create    = 0o100
	Exclusive = 0o200
	Truncate  = 0o1000
	Append    = 0o2000
)

// Descriptors start where they do in a fresh Node process, and are limited in number.
const firstDescriptor, maxDescriptors = 17, 1 << 16

// Here is the position that means "where the last read or write ended".
const Here = -1

// A file is an open descriptor.
type file struct {
	*node
	flags    int
	position int
}

func writes(flags int) bool { return flags&(WriteOnly|ReadWrite) != 0 }

func needs(flags int) int {
	switch {
	case flags&ReadWrite != 0:
		return mayRead | mayWrite
	case flags&WriteOnly != 0:
		return mayWrite
	}
	return mayRead
}

// Open returns a new descriptor. The mode is for a file that it creates.
func (f *FS) Open(name string, flags, mode int) (int, error) {
	n, err := f.find(name)
	switch {
	case len(f.open) >= maxDescriptors:
		return 0, EMFILE
	case err == nil && flags&Create != 0 && flags&Exclusive != 0:
		return 0, EEXIST
	case err == nil && n.Dir && writes(flags):
		return 0, EISDIR
	case errors.Is(err, ENOENT) && flags&Create != 0:
		n, err = f.create(name, mode)
	case err == nil:
		err = n.permits(needs(flags))
	}
	if err == nil && flags&Truncate != 0 {
		err = f.resize(n, 0)
	}
	if err != nil {
		return 0, err
	}
	fd := firstDescriptor + len(f.open)
	for f.open[fd] != nil {
		fd++
	}
	n.opened++
	f.open[fd] = &file{node: n, flags: flags}
	return fd, nil
}

func (f *FS) create(name string, mode int) (*node, error) {
	p, err := f.place(name)
	if err != nil {
		return nil, err
	}
	n := f.newNode(false)
	n.Mode = mode & 0o7777 &^ umask
	f.put(p, n)
	return n, nil
}

// Close frees a descriptor.
func (f *FS) Close(fd int) error {
	o := f.open[fd]
	if o == nil {
		return EBADF
	}
	o.opened--
	delete(f.open, fd)
	f.settle(o.node)
	return nil
}

// StatOpen describes the file behind a descriptor.
func (f *FS) StatOpen(fd int) (Info, error) {
	if f.open[fd] == nil {
		return Info{}, EBADF
	}
	return f.open[fd].Info, nil
}

// Read fills as much of into as the file has from position on.
func (f *FS) Read(fd int, into []byte, position int) (int, error) {
	o := f.open[fd]
	switch {
	case o == nil || o.flags&WriteOnly != 0:
		return 0, EBADF
	case o.Dir:
		return 0, EISDIR
	}
	if err := f.load(o.node); err != nil {
		return 0, err
	}
	if position >= 0 {
		return copy(into, o.data[min(position, len(o.data)):]), nil
	}
	n := copy(into, o.data[min(o.position, len(o.data)):])
	o.position += n
	return n, nil
}

// Write puts all of data at position.
func (f *FS) Write(fd int, data []byte, position int) error {
	o := f.open[fd]
	if o == nil || !writes(o.flags) {
		return EBADF
	}
	at := position
	if o.flags&Append != 0 {
		at = o.Size
	} else if position < 0 {
		at = o.position
	}
	if err := f.resize(o.node, max(o.Size, min(at, MaxWritten+1)+len(data))); err != nil {
		return err
	}
	copy(o.data[at:], data)
	if position < 0 {
		o.position = at + len(data)
	}
	return nil
}

// Resize cuts an open file short, or pads it with zeros.
func (f *FS) Resize(fd, size int) error {
	o := f.open[fd]
	switch {
	case o == nil:
		return EBADF
	case !writes(o.flags):
		return EINVAL
	}
	return f.resize(o.node, max(size, 0))
}

// Overlaid returns a file's contents if they come from memory and not from the disk.
func (f *FS) Overlaid(name string) ([]byte, bool) {
	n, err := f.find(name)
	if err != nil || n.Dir || n.real != "" {
		return nil, false
	}
	return n.data, true
}

func (f *FS) load(n *node) (err error) {
	if n.real == "" || n.data != nil {
		return nil
	}
	n.data, err = f.disk.ReadFile(n.real)
	if err != nil {
		return errors.Join(EIO, err)
	}
	n.Size = len(n.data)
	return nil
}

// resize makes a file's data this run's own, at the given size.
func (f *FS) resize(n *node, size int) error {
	held := 0
	if n.owned {
		held = len(n.data)
	}
	if size > MaxWritten-f.written+held {
		return ENOSPC
	}
	if size > 0 {
		if err := f.load(n); err != nil {
			return err
		}
	}
	kept := n.data[:min(size, len(n.data))]
	if !n.owned || size < len(n.data) {
		kept = slices.Clone(kept)
	}
	n.data = append(kept, make([]byte, size-len(kept))...)
	n.owned, n.real, n.Size, n.Modified, n.Changed = true, "", size, f.now(), f.now()
	f.written += size - held
	return nil
}

// release notes that a node has lost its name.
func (f *FS) release(n *node) {
	n.unlinked = true
	f.settle(n)
}

// settle gives back the space of a file that has neither a name nor a descriptor.
func (f *FS) settle(n *node) {
	if n.unlinked && n.opened == 0 && n.owned {
		f.written -= len(n.data)
	}
}
