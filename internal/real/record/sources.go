package record

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/scheduler/source"
)

// longestSource is in bytes. A longer file is taken as a package's.
const longestSource = 16 << 20

// fileNote is a script that Node has run.
type fileNote struct {
	Name   string
	Text   *string         // if it is on no disk
	MapURL string          // of a source map that is on no disk
	Map    json.RawMessage // or that map itself
}

// script is whose code a frame is in.
type script struct {
	name    string // as Node has it; empty for V8's built-ins
	library string // the module of Node's, or the package
	isNode  bool
	isOurs  bool
	text    *text
	origins *source.Map
}

// text is a file that the person wrote.
type text struct {
	name, content string
	lines         []string
}

// sources reads the person's files, each once.
type sources struct {
	dir, preload string
	texts        map[string]*text // by path; nil if it cannot be read
}

func newSources(dir, preload string) *sources {
	if resolved, err := filepath.EvalSymlinks(preload); err == nil {
		preload = resolved
	}
	return &sources{dir, preload, map[string]*text{}}
}

var (
	nodeModule = pattern(`^node:(?:internal/)?(?:deps/)?_?([a-z0-9]+(?:_(?:process|threads|hooks))?)`)
	inPackage  = pattern(`^.*/(?:node_modules/((?:@[^/]+/)?[^/]+)|\.(yarn|pnp)\b|(corepack)/)`)
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var publicNames = map[string]string{"streams": "stream", "modules": "module", "per": "node", "main": "node", "webstreams": "stream/web"}

func packageOf(path string) string {
	if parts := inPackage().FindStringSubmatch(filepath.ToSlash(path)); parts != nil {
		return strings.Join(parts[1:], "")
	}
	return ""
}

func pathOf(name string) string {
	if u, err := url.Parse(name); err == nil && u.Scheme == "file" {
		if name = u.Path; filepath.VolumeName(strings.TrimPrefix(name, "/")) != "" {
			name = name[1:]
		}
	}
	return filepath.FromSlash(name)
}

func (s *sources) script(n *fileNote) *script {
	sc, path := &script{name: n.Name}, pathOf(n.Name)
	switch parts := nodeModule().FindStringSubmatch(n.Name); {
	case parts != nil:
		sc.library, sc.isNode = cmp.Or(publicNames[parts[1]], parts[1]), true
		return sc
	case n.Text != nil:
		sc.text = newText(n.Name, *n.Text)
		return sc
	case n.Name == "":
		return sc
	}
	if sc.isOurs, sc.library = filepath.Dir(path) == s.preload, packageOf(path); sc.isOurs || sc.library != "" {
		return sc
	}
	if sc.text = s.text(path, nil); len(n.Map) > 0 {
		n.MapURL = "data:;base64," + base64.StdEncoding.EncodeToString(n.Map)
	}
	if sc.text == nil && strings.HasPrefix(s.name(path), elsewhere) {
		return sc // a tool has made the name up, as Vite does for its own modules
	}
	if n.MapURL != "" {
		sc.origins = source.ReadMap(filepath.ToSlash(path), "//# sourceMappingURL="+n.MapURL, readSource)
	} else if sc.text != nil {
		sc.origins = source.ReadMap(filepath.ToSlash(path), sc.text.content, readSource)
	}
	return sc
}

func readSource(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > longestSource {
		return nil, io.ErrUnexpectedEOF
	}
	return os.ReadFile(path)
}

// text gives a file as a source map has it, or with no map, as the disk does.
func (s *sources) text(path string, origins *source.Map) *text {
	if t, known := s.texts[path]; known && (t != nil || origins == nil) {
		return t
	}
	s.texts[path] = nil
	if origins != nil {
		if content, err := origins.Text(filepath.ToSlash(path)); err == nil {
			s.texts[path] = newText(s.name(path), content)
		}
	} else if data, err := readSource(path); err == nil && filepath.IsAbs(path) {
		s.texts[path] = newText(s.name(path), string(data))
	}
	return s.texts[path]
}

// elsewhere starts the name of a file that is outside the command's folder.
const elsewhere = "…/"

// name is a path with none of the folders above the command's.
func (s *sources) name(path string) string {
	if relative, err := filepath.Rel(s.dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return elsewhere + filepath.Base(path)
}

func newText(name, content string) *text {
	content = plain.UnixLines(strings.ToValidUTF8(strings.TrimPrefix(content, "\uFEFF"), "\uFFFD"))
	return &text{name, content, strings.Split(content, "\n")}
}

// locate gives where a place in a script was written: in a file of the person's, or else in a package.
func (s *sources) locate(sc *script, line, col int) (t *text, fileLine, fileCol int32, library string) {
	t = sc.text
	if sc.origins != nil {
		path, originLine, originCol, found := sc.origins.Origin(line, col)
		if library = packageOf(path); library != "" || !found {
			return nil, 0, 0, library
		}
		t, line, col = s.text(filepath.FromSlash(path), sc.origins), originLine, originCol
	}
	if t == nil || line < 1 || line > len(t.lines) {
		return nil, 0, 0, sc.library
	}
	fileCol = 1
	for _, r := range t.lines[line-1] {
		if col -= utf16.RuneLen(r); col < 1 {
			break
		}
		fileCol++
	}
	return t, int32(line), fileCol, ""
}
