package document

import (
	"unicode/utf16"
	"unicode/utf8"
)

// wideFormat is UTF-16 that survives a round trip even where it is ill-formed, which the library's
// decoders would replace. A lone surrogate stands in the text as its three bytes of WTF-8.
type wideFormat struct {
	order interface {
		Uint16([]byte) uint16
		AppendUint16([]byte, uint16) []byte
	}
	oddByte []byte
}

func (w *wideFormat) decode(data []byte) string {
	var text []byte
	for ; len(data) >= 2; data = data[2:] {
		r := rune(w.order.Uint16(data))
		if len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(w.order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, data = pair, data[2:]
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, 0xed, 0x80|byte(r>>6&0x3f), 0x80|byte(r&0x3f))
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	w.oddByte = data
	return string(text)
}

func (w *wideFormat) encode(text string) (data []byte) {
	var units []uint16
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xed {
			units, size = append(units, 0xd000|uint16(text[1]&0x3f)<<6|uint16(text[2]&0x3f)), 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		text = text[size:]
	}
	for _, unit := range units {
		data = w.order.AppendUint16(data, unit)
	}
	return append(data, w.oddByte...)
}
