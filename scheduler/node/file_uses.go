package node

import (
	"strconv"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/node/vfs"
)

// fileUses tells the journal which files each system call reads or changes.
type fileUses struct {
	opened map[int]string // the path of each descriptor
}

func (u *fileUses) note(f *files, c engine.Call, result engine.Value) {
	use := func(path string, writes bool) {
		access := model.Access{Path: path, Writes: writes, At: f.loop.Clock.Now().At, Operation: model.None}
		if e := f.trips.applying; e != nil {
			access.At, access.Operation = e.at, e.operation
		}
		f.loop.Chooser.Operations.NoteAccess(f.loop, access)
	}
	syscall, writes := c.Arg(0).String(), true
	switch syscall {
	case "stat", "lstat", "fstat", "access", "realpath", "scandir", "read", "close", "fsync", "fdatasync":
		writes = false
	case "open":
		writes = c.Arg(2).Int()&(vfs.Create|vfs.Truncate) != 0
	case "rename":
		use(f.Abs(c.Arg(2).String()), true)
	}
	if !c.Arg(1).IsString() {
		fd := c.Arg(1).Int()
		use("descriptor "+strconv.Itoa(fd)+" "+u.opened[fd], true) // its position, and whether it is open
		if path, known := u.opened[fd]; known && syscall != "close" {
			use(path, writes)
		}
		return
	}
	path := f.Abs(c.Arg(1).String())
	use(path, writes)
	if syscall == "open" {
		if u.opened == nil {
			u.opened = map[int]string{}
		}
		u.opened[result.Int()] = path
	}
}
