// Package document keeps a program's text safe while a person works on it: it knows what is
// unsaved, writes it back as the file was written, and notices changes on disk.
package document

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/evtui/evtui/internal/safefile"
	"github.com/evtui/evtui/scheduler/source"
)

// ErrChangedOnDisk means that a save would overwrite someone else's changes.
var ErrChangedOnDisk = errors.New("the file has changed on disk")

// Document is a program and its edits.
type Document struct {
	base   *source.Program // as last read or saved
	format format
	saved  string // base's text
	text   string
	edited *source.Program // text as a program, made on demand
	isCopy bool
}

// New makes a document that has no edits.
func New(program *source.Program) *Document {
	d := &Document{}
	d.rebase(program)
	return d
}

// NewCopy is New for a program that is only part of its file, and so must never be saved there.
func NewCopy(program *source.Program) *Document {
	d := New(program)
	d.isCopy = true
	return d
}

func (d *Document) rebase(program *source.Program) {
	d.format, d.saved = parse(program.Data())
	d.base, d.edited, d.text, d.isCopy = program, program, d.saved, false
}

// Name is what the person calls the program.
func (d *Document) Name() string { return d.base.Name }

// FileName is a name for a file of the program, with an extension that keeps its meaning.
func (d *Document) FileName() string {
	name := strings.Trim(filepath.Base(d.Name()), "<>[]")
	switch {
	case filepath.Ext(name) != "":
		return name
	case d.Program().IsPage():
		return name + ".html"
	}
	return name + ".js"
}

// Path is the document's file, or "" if it has none.
func (d *Document) Path() string {
	if d.isCopy {
		return ""
	}
	return d.base.Path
}

// Text is the current text, with \n line ends.
func (d *Document) Text() string { return d.text }

// SetText records an edit.
func (d *Document) SetText(text string) {
	if text != d.text {
		d.text, d.edited = text, nil
	}
}

// Unsaved reports whether the document has edits that exist nowhere else.
func (d *Document) Unsaved() bool { return d.text != d.saved }

// Program is the current text, ready to run. It is the same value until the text changes.
func (d *Document) Program() *source.Program {
	if d.edited == nil {
		d.edited = d.base.WithText(strings.ToValidUTF8(d.text, "\ufffd"))
	}
	return d.edited
}

// Reopen gives the file as it is now.
func (d *Document) Reopen() (*Document, error) {
	program, err := d.open(d.Path())
	if err != nil {
		return nil, err
	}
	return New(program), nil
}

// ReadDisk gives the file as it is now, or nil if it is as last read or saved.
func (d *Document) ReadDisk() (*Document, error) {
	disk, err := d.Reopen()
	if err != nil || bytes.Equal(disk.base.Data(), d.base.Data()) {
		return nil, err
	}
	return disk, nil
}

func (d *Document) open(path string) (*source.Program, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	program, err := source.Read(d.Name(), file)
	if err == nil {
		program.Path = d.Path()
	}
	return program, err
}

// Save writes the document to its file, unless that has changed since it was read.
func (d *Document) Save() error {
	if disk, err := d.ReadDisk(); disk != nil || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(ErrChangedOnDisk, err)
	}
	return d.Overwrite()
}

// Overwrite writes the document to its file whatever that holds.
func (d *Document) Overwrite() error { return d.write(d.Name(), d.Path(), safefile.Write) }

// SaveAs gives the document a new file. It refuses one that exists.
func (d *Document) SaveAs(name string) error {
	path, err := PathOf(name)
	if err != nil {
		return err
	}
	return d.write(name, path, safefile.Create)
}

// PathOf gives the absolute path for a name that the person has typed, which may start with ~.
func PathOf(name string) (string, error) {
	if strings.HasPrefix(filepath.ToSlash(name), "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, name[1:]), err
	}
	return filepath.Abs(name)
}

func (d *Document) write(name, path string, write func(string, []byte, fs.FileMode) error) error {
	data := d.format.spell(d.text)
	program, err := source.FromBytes(name, data)
	if err != nil {
		return err
	}
	if err := write(path, data, 0o666); err != nil {
		return err
	}
	program.Path = path
	d.rebase(program)
	return nil
}

// WriteCopy writes the current text to a new private file in a folder, and gives its path.
func (d *Document) WriteCopy(folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	extension := filepath.Ext(d.FileName())
	return safefile.CreateTemp(folder, strings.TrimSuffix(d.FileName(), extension)+"-*"+extension, d.format.spell(d.text))
}

// ReadCopy takes the text of a copy, which another editor has changed, as an edit.
func (d *Document) ReadCopy(path string) error {
	program, err := d.open(path)
	if err == nil {
		d.SetText(New(program).text)
	}
	return err
}
