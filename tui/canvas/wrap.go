package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evtui/evtui/internal/plain"
)

const (
	closing = "，。、；：？！）】》」』”’…%,.;:?!)]}" // never start a line
	opening = "（【《「『“‘([{"                // never end one
)

// Wrap breaks a paragraph into lines that fit the area: where it can, at spaces or beside a character of a
// script that has none.
func (a Area) Wrap(text string) (lines []string) {
	text = plain.Line(text, plain.MaxLine)
	for text != "" {
		end := a.Offset(text, max(a.W, 1))
		if end == 0 {
			_, end = utf8.DecodeRuneInString(text)
		}
		if end < len(text) {
			end = lastBreak(text, end)
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// lastBreak gives the last place up to a limit where a line may end, or with none the limit.
func lastBreak(text string, limit int) int {
	for at := limit; at > 0; {
		before, size := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		clings := before == ' ' || strings.ContainsRune(opening, before) || strings.ContainsRune(closing, after) || unicode.IsMark(after)
		if after == ' ' || !clings && (isUnspaced(before) || isUnspaced(after)) {
			return at
		}
		at -= size
	}
	return limit
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxASCII && (isFullWidthMark(r) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isFullWidthMark(r rune) bool { return '、' <= r && r <= '】' || '！' <= r && r <= '～' }

// Gap is what stands between two texts that are run together: a space, unless their script has none there.
func Gap(first, second string) string {
	before, _ := utf8.DecodeLastRuneInString(first)
	after, _ := utf8.DecodeRuneInString(second)
	if isFullWidthMark(before) || isFullWidthMark(after) || isUnspaced(before) && isUnspaced(after) {
		return ""
	}
	return " "
}

// Paragraph draws wrapped text from row y, and gives the row after it. If it does not fit, its
// last visible line ends in an ellipsis.
func (a Area) Paragraph(y int, text string, style Style) int {
	lines := a.Wrap(text)
	for n, line := range lines {
		if y == a.H-1 && n+1 < len(lines) {
			line += Gap(line, lines[n+1]) + lines[n+1]
		}
		a.Text(0, y, line, style)
		y++
	}
	return y
}
