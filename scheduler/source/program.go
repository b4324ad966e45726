// Package source turns text into code that the engine can run. It decodes
// files, strips TypeScript's types, finds modules as Node does, and inserts the
// probes through which a running program says which statement is next.
package source

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/evtui/evtui/model"
)

// A Program is a main file and all that runs of it have loaded. It remembers
// each file as first read, so that every run sees the same ones. Any number of
// runs may share it at once.
type Program struct {
	Name string // what the user calls the main file
	Text string // decoded, with \n line ends
	Path string // "" for a preset, or piped or pasted text

	data        []byte // Text before decoding
	projectOnce sync.Once
	project     *Project
	texts       memo[string, string]
	manifests   memo[string, manifest]
	settings    memo[string, settingsFile]
	units       memo[unitKey, *Unit]
	fileIDs     memo[model.File, model.FileID]
	files       table[model.File]
	sites       table[Site]
}

// Open reads the program at path.
func Open(path string) (*Program, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	p, err := Read(path, file)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		p.Path, err = filepath.Abs(path)
		return p, err
	}
	return p, nil // a pipe with a name has no project around it
}

// Read makes a program of piped text. It reads no more than the size limit.
func Read(name string, r io.Reader) (*Program, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	return FromBytes(name, data)
}

// FromBytes makes a program that sees no real files. The name's extension,
// if it has one, says what language it is in.
func FromBytes(name string, data []byte) (*Program, error) {
	text, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	if isBinary(text) {
		return nil, model.NewProblem("source.binary", model.Text(name))
	}
	return newProgram(name, text, "", data), nil
}

// FromText is FromBytes for text that is decoded already.
func FromText(name, text string) *Program { return newProgram(name, text, "", []byte(text)) }

// WithText returns the same program after an edit or a reload. It reads its other files afresh.
func (p *Program) WithText(text string) *Program {
	return newProgram(p.Name, unixLines(text), p.Path, []byte(text))
}

func newProgram(name, text, path string, data []byte) *Program {
	p := &Program{Name: name, Text: text, Path: path, data: data}
	p.files.add(model.File{Name: name, Text: text})
	return p
}

// Data is the main file as it was read, before decoding. The caller must not change it.
func (p *Program) Data() []byte { return p.data }

// IsPage reports whether the main file is HTML.
func (p *Program) IsPage() bool {
	if ext := strings.ToLower(filepath.Ext(p.Name)); ext == ".html" || ext == ".htm" {
		return true
	}
	code, _ := unfence(p.Text)
	code = strings.TrimSpace(code)
	return p.Path == "" && strings.HasPrefix(code, "<") && strings.HasSuffix(code, ">") // no script starts so
}

// Markup returns a page's HTML: its text, with any Markdown fence blanked.
func (p *Program) Markup() string {
	code, _ := unfence(p.Text)
	return code
}

// Site returns the site of a probe, or the zero Site for an id that no probe has. It takes no lock.
func (p *Program) Site(id int32) Site { return p.sites.get(int(id)) }

// NextStatementLine gives the first line of a file, from line on, where a loaded statement starts.
func (p *Program) NextStatementLine(file model.FileID, line int32) (next int32, found bool) {
	for id := range int32(p.SiteCount()) {
		if at := p.Site(id).Span; at.File == file && at.Line >= line && (!found || at.Line < next) {
			next, found = at.Line, true
		}
	}
	return next, found
}

// SiteCount is one more than the highest id of a probe so far.
func (p *Program) SiteCount() int { return p.sites.length() }

// File returns a file that a run has loaded. File 0 is the main file.
func (p *Program) File(id model.FileID) model.File { return p.files.get(int(id)) }
