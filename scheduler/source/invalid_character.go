package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
	"golang.org/x/text/width"

	"github.com/evtui/evtui/model"
)

// invalidCharacter finds a character that cannot be code, no later than the token at
// fault, or a curly quote that was meant to close a string.
func invalidCharacter(text string, fault int) (offset int, found bool) {
	ts := scan(text)
	for i, t := range ts.list[:ts.tokenAt(fault)+1] {
		if t.kind == tokenStray {
			return int(t.start), true
		}
		if s := ts.text(i); t.kind == tokenString && s[len(s)-1] != s[0] {
			looksLikeItsQuote := func(r rune) bool { return r > unicode.MaxASCII && plainForm(r) == rune(s[0]) }
			if at := strings.LastIndexFunc(s, looksLikeItsQuote); at >= 0 {
				return int(t.start) + at, true
			}
		}
	}
	return 0, false
}

func describeCharacter(r rune) model.Fact {
	name := fmt.Sprintf("%U %s", r, runenames.Name(r))
	if unicode.IsGraphic(r) {
		name = fmt.Sprintf("%c (%s)", r, name)
	}
	if plain := plainForm(r); plain != 0 {
		return model.NewFact("source.character-for", model.Text(name), model.Text(plain))
	}
	return model.NewFact("source.character", model.Text(name))
}

// plainForm returns the ASCII character that r stands in for, or 0.
func plainForm(r rune) rune {
	switch r {
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	case '–', '—', '−':
		return '-'
	case '。':
		return '.'
	case '、':
		return ','
	case '【':
		return '['
	case '】':
		return ']'
	}
	if narrow := width.LookupRune(r).Narrow(); narrow < utf8.RuneSelf {
		return narrow
	}
	return 0
}
