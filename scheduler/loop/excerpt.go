package loop

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/evtui/evtui/model"
)

// Excerpt shows a place, its line and a caret, as Node does above an uncaught error. It is "" for nowhere.
func (l *Locator) Excerpt(at model.Span) string {
	file := l.program.File(at.File)
	line, found := file.Line(at.Line)
	if !found {
		return ""
	}
	return excerpt(&model.SyntaxError{File: file.Name, Line: int(at.Line), Col: int(at.Col), Text: line})
}

// excerpt leaves out a line that is too long to help.
func excerpt(fault *model.SyntaxError) string {
	const longest = 200
	place := placeOf(fault) + "\n"
	if len(fault.Text) > longest || fault.Col > longest {
		return place + "\n"
	}
	return place + printable(fault.Text) + "\n" + strings.Repeat(" ", max(0, fault.Col-1)) + "^\n\n"
}

func placeOf(fault *model.SyntaxError) string {
	return fmt.Sprintf("%s:%d:%d", printable(fault.File), fault.Line, fault.Col)
}

// printable blanks control characters in text that evtui quotes, as the program did not print it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
