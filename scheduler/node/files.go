package node

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/node/vfs"
	"github.com/evtui/evtui/scheduler/source"
)

// files answers the system calls of the fs module.
type files struct {
	*vfs.FS // nil until a file is touched
	loop    *loop.Thread
	trips   *trips
	stdin   standardInput
	uses    fileUses
}

// refresh brings the files up to now.
func (f *files) refresh() {
	if l := f.loop; f.FS == nil {
		project := l.Input.Program.Project()
		now := func() float64 { return float64(l.Input.Start.Add(l.Clock.Now().At).UnixMilli()) }
		f.FS = vfs.New(project, project.Root, project.Cwd, now)
		for _, name := range slices.Sorted(maps.Keys(l.Input.Files)) {
			f.Add(name, []byte(l.Input.Files[name]))
		}
	}
	f.loop.Agent.Sync() // threads share the files
	f.trips.catchUp()
}

// inMemory gives a file that --file supplied or the program wrote.
func (f *files) inMemory(path string) ([]byte, bool) {
	if f.FS == nil && len(f.loop.Input.Files) == 0 {
		return nil, false
	}
	f.refresh()
	return f.Overlaid(path)
}

// call is host.fileCall(syscall, ...args). It answers a failure with its code, the only string that it gives.
func (f *files) call(c engine.Call) engine.Value {
	f.refresh()
	var result engine.Value
	var err error
	if syscall := c.Arg(0).String(); c.Arg(1).IsString() {
		result, err = f.onPath(syscall, c.Arg(1).String(), c.Arg(2), c.Arg(3))
	} else {
		result, err = f.onDescriptor(syscall, c.Arg(1).Int(), c.Arg(2), c.Arg(3).Int())
	}
	if f.loop.Chooser.Operations.Journal.Followed {
		f.uses.note(f, c, result)
	}
	var code vfs.Errno
	if !errors.As(err, &code) {
		return result
	}
	switch {
	case errors.Is(err, source.ErrTooLarge):
		f.loop.Hint(model.NewFact("advice.read-limit", model.Number(source.MaxRead>>20)))
	case code == vfs.ENOSPC:
		f.loop.Hint(model.NewFact("advice.memory-full", model.Number(vfs.MaxWritten>>20)))
	}
	return f.loop.VM.String(string(code))
}

func (f *files) onPath(syscall, path string, arg, second engine.Value) (none engine.Value, err error) {
	switch syscall {
	case "open":
		return f.open(path, arg.Int(), second.Int())
	case "stat", "lstat":
		return f.describe(f.Stat(path))
	case "access":
		err = f.Access(path, arg.Int())
	case "realpath":
		_, err = f.Stat(path)
	case "scandir":
		names, err := f.ReadDir(path)
		return f.loop.VM.Strings(names), err
	case "mkdir", "mkdtemp":
		err = f.Mkdir(path, arg.Int())
	case "unlink", "rmdir":
		err = f.Remove(path, syscall == "rmdir")
	case "rename":
		err = f.Rename(path, arg.String())
	case "chmod":
		err = f.Amend(path, func(info *vfs.Info) { info.Mode = arg.Int() & 0o7777 })
	case "utime":
		err = f.Amend(path, func(info *vfs.Info) { info.Accessed, info.Modified = arg.Float(), second.Float() })
	default:
		panic("no system call is named " + syscall)
	}
	return none, err
}

func (f *files) open(path string, flags, mode int) (engine.Value, error) {
	if fd := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, path); fd >= 0 {
		return engine.Int(fd), nil
	}
	fd, err := f.Open(path, flags, mode)
	if errors.Is(err, vfs.ENOENT) && flags&vfs.Create == 0 {
		why := "advice.no-file"
		root := f.loop.Input.Program.Project().Root
		if errors.Is(err, source.ErrOutside) || !strings.HasPrefix(f.Abs(path), strings.TrimSuffix(root, "/")+"/") {
			why = "advice.file-outside"
		} else if errors.Is(err, source.ErrHidden) {
			why = "advice.file-hidden"
		}
		f.loop.Hint(model.NewFact("advice.supply-file", model.NewFact(why, model.Text(path)), model.Text(path)))
	}
	return engine.Int(fd), err
}

func (f *files) onDescriptor(syscall string, fd int, arg engine.Value, position int) (none engine.Value, err error) {
	if fd <= 2 {
		return f.onStandardStream(syscall, fd, arg)
	}
	switch syscall {
	case "read":
		n, err := f.Read(fd, arg.Bytes(), position)
		return engine.Int(n), err
	case "write":
		err = f.Write(fd, arg.Bytes(), position)
	case "fstat":
		return f.describe(f.StatOpen(fd))
	case "fsync", "fdatasync":
		_, err = f.StatOpen(fd)
	case "ftruncate":
		err = f.Resize(fd, arg.Int())
	case "close":
		err = f.Close(fd)
	default:
		panic("no system call is named " + syscall)
	}
	return none, err
}

func (f *files) onStandardStream(syscall string, fd int, arg engine.Value) (none engine.Value, err error) {
	switch {
	case syscall == "fstat":
		const pipeMode = 0o10600
		return f.describe(vfs.Info{Mode: pipeMode}, nil)
	case syscall == "read" && fd == 0:
		return engine.Int(f.stdin.read(f.loop, arg.Bytes())), nil
	case syscall == "write" && fd != 0:
		f.loop.WriteDirectly(model.Stream(fd-1), string(arg.Bytes()))
	case syscall == "read" || syscall == "write":
		err = vfs.EBADF
	}
	return none, err
}

func (f *files) describe(info vfs.Info, err error) (engine.Value, error) {
	object := f.loop.VM.Object()
	object.Define("dir", engine.Bool(info.Dir))
	object.Define("size", engine.Int(info.Size))
	object.Define("mode", engine.Int(info.Mode))
	object.Define("inode", engine.Int(info.Inode))
	object.Define("born", engine.Number(info.Born))
	object.Define("accessed", engine.Number(info.Accessed))
	object.Define("changed", engine.Number(info.Changed))
	object.Define("modified", engine.Number(info.Modified))
	return object, err
}
