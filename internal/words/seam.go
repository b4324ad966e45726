package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// add appends a piece of a sentence. No pattern can know which script its arguments are in, so the
// language's gap is put in here, where a Han character meets a Latin word or a number.
func (w *writer) add(text string) {
	if text != "" && len(w.text) > 0 && text[0]|w.text[len(w.text)-1] >= utf8.RuneSelf {
		before, _ := utf8.DecodeLastRune(w.text)
		after, _ := utf8.DecodeRuneInString(text)
		if isHan(before) && isLatin(after, `()]}>,;:?!='`) || isLatin(before, `([{<='`) && isHan(after) {
			for _, gap := range w.pieces("language.gap", nil) {
				w.text = append(w.text, gap.words...)
			}
		}
	}
	w.text = append(w.text, text...)
}

// isHan spares quotation marks and the like a search of the table.
func isHan(r rune) bool { return r >= rune(unicode.Han.R16[0].Lo) && unicode.Is(unicode.Han, r) }

// isLatin reports whether r is visible ASCII, and not one of the marks that cling to their neighbour.
func isLatin(r rune, clinging string) bool {
	return ' ' < r && r <= '~' && !strings.ContainsRune(clinging, r)
}
