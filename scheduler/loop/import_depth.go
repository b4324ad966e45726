package loop

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/source"
)

// LinkModule compiles a Module unit and all that it imports, or throws.
func (l *Loop) LinkModule(unit *source.Unit) { l.linked(unit) }

// ImportDepth counts the levels of imports below a Module unit that are yet to be fetched: those
// that need a file, and those with only data: URLs. A fault in them is left for the run to meet.
func (l *Loop) ImportDepth(unit *source.Unit) (files, inline int) {
	if text := unit.Plain(); !strings.Contains(text, "import") && !strings.Contains(text, "from") {
		return 0, 0
	}
	var root *module
	if l.VM.Try(func() { root = l.linked(unit) }) != nil {
		return 0, 0
	}
	for _, level := range levels(root)[1:] {
		level = slices.DeleteFunc(level, func(m *module) bool { return m.started })
		if slices.ContainsFunc(level, func(m *module) bool { return m.unit.Path != l.Input.Program.Project().Main }) {
			files++
		} else if len(level) > 0 {
			inline++
		}
	}
	return files, inline
}
