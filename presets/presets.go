// Package presets holds the example programs, which together form a course.
//
// Each is one .js, .mjs or .html file in this folder. It opens with a comment of
// "key: value" lines, where an indented line continues the value above it:
//
//	/*
//	title: Run to completion
//	chapter: The call stack
//	place: 2.3
//	runtimes: browser, node10
//	question: Can a timer interrupt running code?
//	lesson: No. A due timer waits until
//	  the call stack is empty.
//	*/
//
// The place is the chapter's number and the preset's number within it.
//
// A translation is one file, such as zh.txt, with a section for the chapters and one for each preset.
package presets

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evtui/evtui/internal/words"
)

//go:embed *.js *.mjs *.html *.txt
var files embed.FS

// A Preset is an example program and what it teaches.
type Preset struct {
	Name     string // File without its extension
	File     string // the extension tells a script from a module or a page
	Title    string
	Chapter  string
	Question string   // to ask before running it
	Lesson   string   // the answer, as one unwrapped paragraph
	Runtimes []string // the runtime to open it on, or the pair to compare
	Source   string   // the program without its header, so line 1 is code

	chapterNumber, number int
}

var course struct {
	once    sync.Once
	presets []Preset
}

// All returns every preset in course order, in the language in use.
func All() []Preset {
	course.once.Do(func() {
		entries, _ := files.ReadDir(".") // the root of an embed.FS always exists
		for _, entry := range entries {
			if path.Ext(entry.Name()) != ".txt" {
				preset, _ := load(entry.Name())
				course.presets = append(course.presets, preset)
			}
		}
		slices.SortFunc(course.presets, func(a, b Preset) int {
			return cmp.Or(cmp.Compare(a.chapterNumber, b.chapterNumber), cmp.Compare(a.number, b.number))
		})
	})
	all, translated := slices.Clone(course.presets), translationTo(words.Language())
	for n, preset := range all {
		all[n] = translated.of(preset)
	}
	return all
}

// Find returns the preset with the given name, reading no other.
func Find(name string) (Preset, bool) {
	for _, extension := range []string{".js", ".mjs", ".html"} {
		if preset, ok := load(name + extension); ok {
			return translationTo(words.Language()).of(preset), true
		}
	}
	return Preset{}, false
}

// load reports whether the file exists. The tests vouch for the form of its header.
func load(file string) (Preset, bool) {
	text, err := files.ReadFile(file)
	if err != nil {
		return Preset{}, false
	}
	extension, headerEnd := path.Ext(file), "\n*/\n"
	if extension == ".html" {
		headerEnd = "\n-->\n"
	}
	header, source, _ := strings.Cut(string(text), headerEnd)
	fields := fieldsOf(header)
	preset := Preset{
		Name:     strings.TrimSuffix(file, extension),
		File:     file,
		Title:    fields["title"],
		Chapter:  fields["chapter"],
		Question: fields["question"],
		Lesson:   fields["lesson"],
		Runtimes: strings.Split(fields["runtimes"], ", "),
		Source:   source,
	}
	_, _ = fmt.Sscanf(fields["place"], "%d.%d", &preset.chapterNumber, &preset.number)
	return preset, true
}

func fieldsOf(lines string) map[string]string {
	fields := map[string]string{}
	for line := range strings.SplitSeq(strings.ReplaceAll(lines, "\n  ", " "), "\n") {
		key, value, _ := strings.Cut(line, ": ")
		fields[key] = value
	}
	return fields
}
