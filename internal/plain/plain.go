// Package plain makes any text safe to show. What it returns cannot move the cursor, change a
// terminal's state or reorder the text around it, and is of bounded length.
package plain

import (
	"strings"
	"unicode/utf8"
)

const (
	// MaxLine is the number of runes that Text keeps of each line.
	MaxLine = 1000
	// TabStop is the distance between tab stops.
	TabStop = 4

	ellipsis        = "…"
	controlPictures = '␀' // the C0 controls have pictures from here on, in order
)

// Rune gives r, or a visible stand-in if r would act on a terminal. A tab becomes a space.
func Rune(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case r < ' ':
		return controlPictures + r
	case r < 0x7f:
		return r
	case r == 0x7f:
		return '␡'
	case r < 0xa0, // C1 controls
		r == 0x061c, r == 0x200e, r == 0x200f, // direction marks
		0x2028 <= r && r <= 0x202e, // line separators, embeddings and overrides
		0x2066 <= r && r <= 0x206f: // isolates and shaping controls
		return utf8.RuneError
	}
	return r
}

// Line gives text as one inert line of at most limit runes, the last being an ellipsis if it was
// cut. Its cost depends on limit, and not on the length of text.
func Line(text string, limit int) string {
	if isClean(text, limit) {
		return text
	}
	if limit <= 0 {
		return ""
	}
	runes := make([]rune, 0, min(len(text), limit)+TabStop)
	for _, r := range text {
		runes = append(runes, Rune(r))
		for r == '\t' && len(runes)%TabStop != 0 {
			runes = append(runes, ' ')
		}
		if len(runes) > limit {
			return string(runes[:limit-1]) + ellipsis
		}
	}
	return string(runes)
}

func isClean(text string, limit int) bool {
	for _, r := range text {
		if limit--; limit < 0 {
			return false
		}
		if (r < ' ' || r > '~') && (r == utf8.RuneError || Rune(r) != r) {
			return false
		}
	}
	return true
}

// Text makes each line of text inert and cuts it at MaxLine. It keeps the line breaks.
func Text(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line, MaxLine)
	}
	return strings.Join(lines, "\n")
}

// UnixLines makes every line of text end in \n, whichever way it did.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
