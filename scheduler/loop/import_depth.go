package loop

import (
	"errors"
	"slices"
	"strings"

	"github.com/evtui/evtui/scheduler/source"
)

// LinkModule compiles a Module unit and all that it imports, and throws a fault in their text.
// It gives the error if one of them cannot be fetched.
func (im *Imports) LinkModule(unit *source.Unit) error {
	_, err := im.tryLink(unit)
	if err != nil && !isUnfetched(err) {
		im.scripts.ThrowLoadError(err)
	}
	return err
}

func (im *Imports) tryLink(unit *source.Unit) (*module, error) {
	root, err := im.moduleOf(unit, "")
	if err != nil {
		return nil, err
	}
	return root, im.link(root)
}

func isUnfetched(err error) bool {
	_, is := errors.AsType[unfetched](err)
	return is
}

// ImportDepth counts the levels of imports below a Module unit that are yet to be fetched: those
// that need a file, and those with only data: URLs. A fault in them is left for the run to meet.
func (im *Imports) ImportDepth(unit *source.Unit) (files, inline int) {
	if text := unit.Plain(); !strings.Contains(text, "import") && !strings.Contains(text, "from") {
		return 0, 0
	}
	root, err := im.tryLink(unit)
	if isUnfetched(err) {
		return 1, 0
	} else if err != nil {
		return 0, 0
	}
	for _, level := range levels(root)[1:] {
		level = slices.DeleteFunc(level, func(m *module) bool { return m.started })
		if slices.ContainsFunc(level, func(m *module) bool { return m.unit.Path != im.scripts.program.Project().Main }) {
			files++
		} else if len(level) > 0 {
			inline++
		}
	}
	return files, inline
}
