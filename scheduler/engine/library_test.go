package engine

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	qjs "modernc.org/libquickjs"
)

var update = flag.Bool("update", false, "rewrite the library's bytecode")

func TestLibraryBytecodeIsUpToDate(t *testing.T) {
	wanted, scheduler := map[string][]byte{}, os.DirFS("..")
	err := fs.WalkDir(scheduler, ".", func(path string, _ fs.DirEntry, err error) error {
		folder, name, isLibrary := strings.Cut(path, "/js/")
		if name, isScript := strings.CutSuffix(name, ".js"); err == nil && isLibrary && isScript {
			var text []byte
			if text, err = fs.ReadFile(scheduler, path); folder == "engine" {
				compileInto(wanted, ownPrefix+name, text)
			} else {
				compileInto(wanted, LibraryPrefix+name, text)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	found, _ := filepath.Glob("bytecode/*")
	for _, path := range found {
		if _, isWanted := wanted[filepath.ToSlash(path)]; !isWanted && (!*update || os.Remove(path) != nil) {
			t.Errorf("%s is of no file: run go generate ./scheduler/engine", path)
		}
	}
	for path, want := range wanted {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) && (!*update || os.WriteFile(path, want, 0o600) != nil) {
			t.Errorf("%s is out of date: run go generate ./scheduler/engine", path)
		}
	}
}

func compileInto(files map[string][]byte, name string, text []byte) {
	vm := New(Options{Hooks: Hooks{Grow: func() {}, Poll: func() {}}})
	defer vm.Close()
	code, path := vm.libraryCode(name, text)
	var address uintptr
	size := output[qjs.Tsize_t](vm, func(size uintptr) {
		address = qjs.XJS_WriteObject(vm.tls, vm.ctx, size, vm.Compile(code, name, AsScript).raw(), qjs.MJS_WRITE_OBJ_BYTECODE)
	})
	files[path] = bytes.Clone(view[byte](address, int(size)))
}
