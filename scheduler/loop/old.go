package loop

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Where gives the line that a span starts on, for a fact.
func (l *Loop) Where(at model.Span) model.Place {
	if at.File == 0 {
		return model.Place{Line: at.Line}
	}
	return model.Place{Line: at.Line, File: l.Input.Program.File(at.File).Name}
}

func worded(given any) string { return wordedFor(given, 0) }

func wordedFor(given any, option int) string {
	switch given := given.(type) {
	case func() string:
		return given()
	case func(int) string:
		return given(option)
	case func() model.Fact:
		return words.Of(given())
	case func(int) model.Fact:
		return words.Of(given(option))
	case model.Arg:
		return words.Of(given)
	}
	return given.(string)
}
