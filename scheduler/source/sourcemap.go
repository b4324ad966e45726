package source

import (
	"encoding/base64"
	"math"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/evtui/evtui/model"
)

// A Map leads from compiled JavaScript back to the files that a person wrote. Paths are slash-separated.
type Map struct {
	positions *sourcemap.Consumer
	dir       string // that its sources are relative to
	read      func(path string) ([]byte, error)
	sources   map[string]string // as the map spells each path that Origin has given
}

// ReadMap gives the map that the last line of a file's code names, or nil if there is none that can be read.
func ReadMap(file, code string, read func(path string) ([]byte, error)) *Map {
	address, found := mapAddress(code)
	if !found {
		return nil
	}
	var data []byte
	var err error
	if _, encoded, isInline := strings.Cut(address, ";base64,"); isInline {
		data, err = base64.StdEncoding.DecodeString(encoded)
	} else {
		file = joinURL(path.Dir(file), address)
		data, err = read(file)
	}
	if err != nil {
		return nil
	}
	return parseMap(data, path.Dir(file), read)
}

// WrittenMain gives a trace's main file, or else the file of its name that it was built from.
func WrittenMain(trace *model.Trace) model.FileID {
	stem := func(id model.FileID) string {
		name := filepath.Base(trace.File(id).Name)
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	if _, isBuilt := mapAddress(trace.File(0).Text); isBuilt {
		for _, id := range trace.FileIDs() {
			if id != 0 && stem(id) == stem(0) && !trace.File(id).Library {
				return id
			}
		}
	}
	return 0
}

func mapAddress(code string) (string, bool) {
	code = strings.TrimSpace(code)
	return strings.CutPrefix(code[strings.LastIndexByte(code, '\n')+1:], "//# sourceMappingURL=")
}

func parseMap(data []byte, dir string, read func(string) ([]byte, error)) *Map {
	positions, err := sourcemap.Parse("", data)
	if err != nil {
		return nil
	}
	return &Map{positions, dir, read, map[string]string{}}
}

// joinURL gives the path of an address in a map. A bundler's own scheme is left out.
func joinURL(dir, address string) string {
	if u, err := url.Parse(address); err == nil {
		if address = u.Path; u.Scheme != "" && u.Scheme != "file" {
			address = "." + address
		}
	}
	if path.IsAbs(address) {
		return path.Clean(address)
	}
	return path.Join(dir, address)
}

// A mapping is a place as the map has it. The zero value is none.
type mapping struct {
	source    string
	line, col int
}

func (m *Map) at(line, col int) (found mapping) {
	defer func() { _ = recover() }() // the library trusts a map's indexes
	if source, _, line, col, ok := m.positions.Source(line, col-1); ok {
		return mapping{source, line, col + 1}
	}
	return found
}

// isOwn reports whether a line is the compiler's own work: nothing on it is mapped.
func (m *Map) isOwn(line int) bool { return m.at(line, math.MaxInt32) == m.at(line-1, math.MaxInt32) }

// Origin gives where a place in the JavaScript was written. Lines and UTF-16 columns count from 1.
func (m *Map) Origin(line, col int) (file string, fileLine, fileCol int, ok bool) {
	found := m.at(line, col)
	if found.line < 1 {
		return "", 0, 0, false
	}
	return m.pathOf(found.source), found.line, found.col, true
}

func (m *Map) pathOf(source string) string {
	file := joinURL(m.dir, source)
	m.sources[file] = source
	return file
}

// Text gives a file that Origin has named: the map's own copy, or else the file as it is now.
func (m *Map) Text(file string) (string, error) {
	if text := m.positions.SourceContent(m.sources[file]); text != "" {
		return decode(file, []byte(text))
	}
	data, err := m.read(file)
	if err != nil {
		return "", err
	}
	return decode(file, data)
}
