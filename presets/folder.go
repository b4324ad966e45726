package presets

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

const mostLessons = 1000

var extensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".html", ".htm"}

// Folder reads the programs in a folder as a course: in the order of their places, and then of their
// names. A lesson may name no runtime. runtimeID gives "" for a name that no runtime has.
func Folder(folder string, runtimeID func(name string) string) (course []Preset, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && slices.Contains(extensions, filepath.Ext(name)) && name[0] != '.' && !strings.HasSuffix(name, ".d.ts") {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, model.NewProblem("course.empty", model.Text(folder))
	} else if len(names) > mostLessons {
		return nil, model.NewProblem("course.too-long", model.Text(folder), model.Quantity(mostLessons))
	}
	collate.New(language.Und, collate.Numeric).SortStrings(names)
	for _, name := range names {
		program, err := source.Open(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		lesson, err := parse(program.Name, program.Text, runtimeID)
		if err != nil {
			return nil, err
		}
		lesson.Name, lesson.Path = name, program.Path
		lesson.Title, lesson.Chapter = cmp.Or(lesson.Title, name), cmp.Or(lesson.Chapter, filepath.Base(filepath.Dir(lesson.Path)))
		course = append(course, lesson)
	}
	slices.SortStableFunc(course, byPlace)
	return course, nil
}

// Program gives a preset ready to run. A lesson from a folder sees the files around it.
func (p Preset) Program() (*source.Program, error) {
	if p.Plain {
		return source.Open(p.File)
	}
	program := source.FromText(p.File, p.Source)
	program.Path = p.Path
	return program, nil
}
