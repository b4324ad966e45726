// Package presets holds the example programs, which together form a course, and reads a person's own.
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
	"embed"
	"path"
	"slices"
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
	Path     string   // of its file, in a person's own course
	Plain    bool     // that file has no header, so Source is all of it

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
		slices.SortFunc(course.presets, byPlace)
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
	preset, _ := parse(file, string(text), func(name string) string { return name })
	return preset, true
}
