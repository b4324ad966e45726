package words

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

//go:embed */*.txt
var files embed.FS

const english = "en"

// catalogue is the messages of one language, compiled as they are first asked for.
type catalogue struct {
	files    fs.FS
	folder   string
	tag      language.Tag
	messages *catalog.Builder
	numbers  *message.Printer
	areas    sync.Map // a file's path to its text
	writers  sync.Pool
}

var inUse atomic.Pointer[catalogue]

func current() *catalogue {
	if inUse.Load() == nil {
		inUse.CompareAndSwap(nil, newCatalogue(files, english))
	}
	return inUse.Load()
}

func newCatalogue(files fs.FS, folder string) *catalogue {
	tag := language.Make(folder)
	return &catalogue{
		files: files, folder: folder, tag: tag,
		messages: catalog.NewBuilder(catalog.Fallback(tag)), numbers: message.NewPrinter(tag),
	}
}

// load compiles a message, and reports whether there is one.
func (c *catalogue) load(id string) bool {
	area, _, _ := strings.Cut(id, ".")
	for _, folder := range []string{c.folder, english} {
		forms := formsOf(c.read(folder+"/"+area+".txt"), id)
		if len(forms) > 0 && c.messages.Set(c.tag, id, compile(forms)) == nil {
			return true
		}
	}
	return false
}

// read gives a file with a line break before it, which is all there is of a file that is missing.
func (c *catalogue) read(path string) string {
	text, known := c.areas.Load(path)
	if !known {
		data, _ := fs.ReadFile(c.files, path)
		text, _ = c.areas.LoadOrStore(path, "\n"+string(data))
	}
	return text.(string)
}

// form is one line of a catalogue.
type form struct{ id, plural, pattern string }

func parseForm(line string) (f form, ok bool) {
	key, pattern, ok := strings.Cut(strings.TrimSpace(line), " = ")
	f.id, f.plural, _ = strings.Cut(strings.TrimSuffix(strings.TrimSpace(key), "]"), "[")
	f.pattern = pattern
	if unquoted, err := strconv.Unquote(pattern); err == nil && pattern[0] == '"' {
		f.pattern = unquoted
	}
	return f, ok
}

// formsOf finds a message's lines without parsing the others.
func formsOf(file, id string) (forms []form) {
	start := strings.Index(file, "\n"+id+" ")
	if start < 0 {
		start = strings.Index(file, "\n"+id+"[")
	}
	for line := range strings.Lines(file[start+1:]) {
		f, ok := parseForm(line)
		if !ok || f.id != id {
			break
		}
		forms = append(forms, f)
	}
	return forms
}

func compile(forms []form) catalog.Message {
	if forms[0].plural == "" {
		return catalog.String(forms[0].pattern)
	}
	var cases []any // as the library takes them
	for _, f := range forms {
		cases = append(cases, f.plural, f.pattern)
	}
	return plural.Selectf(1, "%d", cases...)
}
