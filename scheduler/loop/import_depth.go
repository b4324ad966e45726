package loop

import (
	"errors"
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/source"
)

// LinkModule compiles a Module unit and all that it imports, and throws a fault in their text.
// It gives the error if one of them cannot be fetched.
func (l *Loop) LinkModule(unit *source.Unit) (unfetched error) {
	_, err := l.tryLink(unit)
	if err != nil && !isUnfetched(err) {
		l.ThrowLoadError(err)
	}
	return err
}

func (l *Loop) tryLink(unit *source.Unit) (*module, error) {
	root, err := l.moduleOf(unit, "")
	if err != nil {
		return nil, err
	}
	return root, l.link(root)
}

func isUnfetched(err error) bool {
	refusal, ok := errors.AsType[*source.LoadError](err)
	return ok && strings.HasPrefix(refusal.Message, "Failed to fetch")
}

// ImportDepth counts the levels of imports below a Module unit that are yet to be fetched: those
// that need a file, and those with only data: URLs. A fault in them is left for the run to meet.
func (l *Loop) ImportDepth(unit *source.Unit) (files, inline int) {
	if text := unit.Plain(); !strings.Contains(text, "import") && !strings.Contains(text, "from") {
		return 0, 0
	}
	root, err := l.tryLink(unit)
	if isUnfetched(err) {
		return 1, 0
	} else if err != nil {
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
