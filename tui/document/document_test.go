package document

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/scheduler/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "a.js")
	must(t, os.WriteFile(path, []byte(content), 0o750))
	return path
}

func open(t *testing.T, path string) *Document {
	program, err := source.Open(path)
	must(t, err)
	return New(program)
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}

func TestASaveChangesOnlyTheEdit(t *testing.T) {
	for before, after := range map[string]string{
		"a\r\n\tb\r\n":               "a\r\n\tx\r\ny\r\n",
		"a\r\nc\nb\nd\r\ne":          "a\r\nc\nx\ny\nd\r\ne",
		"a\rb":                       "a\rx\ry",
		"\xef\xbb\xbfb":              "\xef\xbb\xbfx\ny",
		"b // caf\xe9\n":             "x\ny // caf\xe9\n",
		"\xff\xfeb\x00\r\x00\n\x00":  "\xff\xfex\x00\r\x00\n\x00y\x00\r\x00\n\x00",
		"\xfe\xff\x4e\x16\x00;\x00b": "\xfe\xff\x4e\x16\x00;\x00x\x00\n\x00y",
		// A lone surrogate, a pair, and a byte left over.
		"\xff\xfe\x00\xd8b\x00\x3d\xd8\x00\xde\x00\xdc!": "\xff\xfe\x00\xd8x\x00\n\x00y\x00\x3d\xd8\x00\xde\x00\xdc!",
	} {
		path := create(t, before)
		d := open(t, path)
		d.SetText(strings.Replace(d.Text(), "b", "x\ny", 1))
		wantFile(t, path, before)
		must(t, d.Save())
		wantFile(t, path, after)
		if d.Unsaved() {
			t.Errorf("%q is unsaved after a save", before)
		}
	}
}

func TestASaveKeepsModeAndLink(t *testing.T) {
	target, link := create(t, "long text"), filepath.Join(t.TempDir(), "link.js")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(target)
	d := open(t, link)
	d.SetText("short")
	must(t, d.Save())
	wantFile(t, target, "short")
	after, _ := os.Stat(target)
	if _, err := os.Readlink(link); err != nil || after.Mode() != before.Mode() {
		t.Errorf("link: %v; mode %v, want %v", err, after.Mode(), before.Mode())
	}
	must(t, os.Remove(target))
	must(t, d.Save())
	wantFile(t, target, "short")
}

func TestASaveKeepsHardLinks(t *testing.T) {
	path := create(t, "long text")
	if err := os.Link(path, path+".link"); err != nil {
		t.Skip(err)
	}
	d := open(t, path)
	d.SetText("short")
	must(t, d.Save())
	wantFile(t, path+".link", "short")
}

func TestTheEditorsCommandIsSplitAsAPersonMeantIt(t *testing.T) {
	spaced := filepath.Join(t.TempDir(), "My Editors", "code.exe")
	must(t, os.Mkdir(filepath.Dir(spaced), 0o700))
	must(t, os.WriteFile(spaced, nil, 0o700))
	for editor, want := range map[string]string{
		spaced:                    spaced + "|--goto|a.js:3",
		`"` + spaced + `" --wait`: spaced + "|--wait|--goto|a.js:3",
		"vim -n":                  "vim|-n|+3|a.js",
	} {
		if got := strings.Join(editorCommandLine(editor, "windows", "a.js", 3), "|"); got != want {
			t.Errorf("%s gives %s", editor, got)
		}
	}
	if got := editorCommandLine(spaced, "darwin", "a.js", 3); got[0] != spaced {
		t.Errorf("a path with a space goes to the shell: %q", got)
	}
}

func TestASaveOverwritesNoOtherWork(t *testing.T) {
	path := create(t, "first")
	d := open(t, path)
	d.SetText("mine")
	must(t, os.WriteFile(path, []byte("theirs"), 0o600))
	if err := d.Save(); !errors.Is(err, ErrChangedOnDisk) {
		t.Errorf("Save: %v", err)
	}
	if err := d.SaveAs(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("SaveAs: %v", err)
	}
	wantFile(t, path, "theirs")
}

func TestWatchSeesWritesAndRenames(t *testing.T) {
	path := create(t, "first")
	w, err := Watch(t.Context(), path)
	must(t, err)
	for _, text := range []string{"renamed", "written", "renamed"} {
		if text == "written" {
			must(t, os.WriteFile(path, []byte(text), 0o600))
		} else {
			must(t, os.WriteFile(path+"~", []byte(text), 0o600))
			must(t, os.Rename(path+"~", path))
		}
		if !w.Wait() {
			t.Fatalf("the watch ended before the file was %s", text)
		}
	}
}
