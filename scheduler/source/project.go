package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing/fstest"

	"github.com/evtui/evtui/model"
)

// Why a Project refused a path. The first two are also fs.ErrNotExist: to a
// program, a file that it may not see is not there.
var (
	ErrOutside  = fmt.Errorf("%w: outside", fs.ErrNotExist)
	ErrHidden   = fmt.Errorf("%w: hidden", fs.ErrNotExist)
	ErrIsDir    = errors.New("is a directory")
	ErrNotDir   = errors.New("not a directory")
	ErrTooLarge = model.NewProblem("source.read-too-much", model.Number(MaxRead>>20))
)

// MaxRead is how many bytes of real files a program may read in all.
const MaxRead = 128 << 20

// virtualRoot is where a program that has no path seems to be.
const virtualRoot = "/project"

// A Project is the read-only part of the disk that a program may see: the
// regular, non-hidden files under the nearest folder with a package.json or a
// deno.json, or else under the program's own folder. A program with no path sees only itself.
// Paths are absolute, clean and slash-separated on every system. Each answer is
// remembered, so it is the same in every run.
type Project struct {
	Root string
	Main string // __filename
	Cwd  string // the real one if that is in the project, else the main file's folder

	onDisk   bool
	volume   string // what a path lacks on Windows
	mainData []byte
	read     atomic.Int64
	contents memo[string, []byte]
	entries  memo[string, entry]
	listings memo[string, []fs.FileInfo]
}

// An entry is what a path leads to, once its links are followed.
type entry struct {
	real string
	info fs.FileInfo
}

// Project returns the program's view of the disk.
func (p *Program) Project() *Project {
	p.projectOnce.Do(func() { p.project = findProject(p) })
	return p.project
}

func findProject(p *Program) *Project {
	if p.Path == "" {
		name := path.Base(filepath.ToSlash(p.Name))
		if path.Ext(name) == "" {
			name = "main.js"
		}
		return &Project{Root: virtualRoot, Cwd: virtualRoot, Main: path.Join(virtualRoot, name), mainData: p.data}
	}
	main := followLinks(p.Path) // a link, or a mapped drive, may lead to another volume
	pr := &Project{onDisk: true, volume: filepath.VolumeName(main), mainData: p.data}
	pr.Main = pr.realPath(main)
	pr.Root, pr.Cwd = path.Dir(pr.Main), path.Dir(pr.Main)
	for dir := range ancestors(pr.Root) {
		if pr.has(dir, "package.json", "deno.json", "deno.jsonc") {
			pr.Root = dir
			break
		}
	}
	if cwd, err := os.Getwd(); err == nil {
		if _, inside := within(pr.Root, pr.realPath(cwd)); inside {
			pr.Cwd = pr.realPath(cwd)
		}
	}
	return pr
}

// has reports whether a folder holds any of some files.
func (pr *Project) has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := pr.lookUp(path.Join(dir, name))
		return err == nil
	})
}

// Has reports whether a file is at the project's root.
func (pr *Project) Has(name string) bool { return pr.has(pr.Root, name) }

// ReadFile returns a file's bytes, which the caller must not change.
func (pr *Project) ReadFile(name string) ([]byte, error) {
	e, err := pr.visible(name)
	switch {
	case err != nil:
		return nil, err
	case e.info.IsDir():
		return nil, ErrIsDir
	case e.real == pr.Main:
		return pr.mainData, nil
	}
	return pr.contentsOf(pr.Root, e)
}

// Stat describes a file or a folder, following links.
func (pr *Project) Stat(name string) (fs.FileInfo, error) {
	e, err := pr.visible(name)
	return e.info, err
}

// ReadDir describes what is visible in a folder, sorted by name.
func (pr *Project) ReadDir(name string) ([]fs.FileInfo, error) {
	dir, err := pr.visible(name)
	if err != nil {
		return nil, err
	}
	if !dir.info.IsDir() {
		return nil, ErrNotDir
	}
	return pr.listings.get(dir.real, func() (list []fs.FileInfo, err error) {
		if !pr.onDisk {
			main, err := pr.Stat(pr.Main)
			return []fs.FileInfo{main}, err
		}
		children, err := os.ReadDir(pr.native(dir.real))
		for _, child := range children {
			if info, err := pr.Stat(path.Join(dir.real, child.Name())); err == nil {
				list = append(list, info)
			}
		}
		return list, err
	})
}

// FilesRead returns the main file and every other that runs have read so far,
// source or data, by path. The caller must not change their bytes.
func (pr *Project) FilesRead() map[string][]byte {
	files := map[string][]byte{pr.Main: pr.mainData}
	maps.Insert(files, pr.contents.all())
	return files
}

// LinksFollowed returns the symbolic links that runs have gone through so far,
// each with the real path that it leads to.
func (pr *Project) LinksFollowed() map[string]string {
	links := map[string]string{}
	for name, e := range pr.entries.all() {
		if name == e.real {
			continue
		}
		real := "/"
		for part := range strings.SplitSeq(name[1:], "/") {
			link := path.Join(real, part)
			if real = pr.realPath(pr.native(link)); real != link {
				links[link] = real
			}
		}
	}
	return links
}

// visible applies the project's rules both to a path and to where its links lead.
func (pr *Project) visible(name string) (entry, error) {
	if err := pr.allows(name); err != nil {
		return entry{}, err
	}
	e, err := pr.lookUp(name)
	if err == nil {
		err = pr.allows(e.real)
	}
	if err != nil {
		return entry{}, err
	}
	return e, nil
}

func (pr *Project) allows(name string) error {
	rest, inside := within(pr.Root, name)
	switch {
	case name == pr.Main:
		return nil
	case !inside || filepath.Separator != '/' && strings.ContainsAny(rest, `\:`):
		return ErrOutside
	case isHidden(rest):
		return ErrHidden
	}
	return nil
}

// lookUp finds a regular file or a folder anywhere on the disk.
func (pr *Project) lookUp(name string) (entry, error) {
	return pr.entries.get(name, func() (entry, error) {
		if !pr.onDisk {
			info, err := fstest.MapFS{pr.Main[1:]: {Data: pr.mainData, Mode: 0o644}}.Stat(strings.TrimPrefix(name, "/"))
			if err != nil {
				return entry{}, fs.ErrNotExist
			}
			return entry{name, info}, nil
		}
		info, err := os.Stat(pr.native(name))
		if err != nil {
			return entry{}, fs.ErrNotExist
		}
		if !info.Mode().IsRegular() && !info.IsDir() {
			return entry{}, ErrHidden
		}
		return entry{pr.realPath(pr.native(name)), info}, nil
	})
}

// contentsOf reads a file through an os.Root, so that no link can lead out of dir.
func (pr *Project) contentsOf(dir string, e entry) ([]byte, error) {
	return pr.contents.get(e.real, func() ([]byte, error) {
		size := e.info.Size()
		if pr.read.Add(size) > MaxRead {
			pr.read.Add(-size)
			return nil, ErrTooLarge
		}
		rest, _ := within(dir, e.real)
		file, err := os.OpenInRoot(pr.native(dir), filepath.FromSlash(rest))
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(io.LimitReader(file, size))
	})
}

func (pr *Project) native(name string) string { return pr.volume + filepath.FromSlash(name) }

func followLinks(native string) string {
	if real, err := filepath.EvalSymlinks(native); err == nil {
		return real
	}
	return native
}

func (pr *Project) realPath(native string) string {
	return withoutVolume(filepath.ToSlash(followLinks(native)), filepath.ToSlash(pr.volume))
}

// withoutVolume cuts a drive or share from the start of a path. Windows spells one in either case.
func withoutVolume(name, volume string) string {
	if len(name) >= len(volume) && strings.EqualFold(name[:len(volume)], volume) {
		return name[len(volume):]
	}
	return name
}

// within returns name relative to dir, if it is dir or is under it.
func within(dir, name string) (rest string, inside bool) {
	if name == dir {
		return "", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

func isHidden(relative string) bool { return strings.Contains("/"+relative, "/.") }

// ancestors yields dir and each folder above it.
func ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := dir; yield(d) && d != path.Dir(d); {
			d = path.Dir(d)
		}
	}
}
