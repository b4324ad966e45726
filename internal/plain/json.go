package plain

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// NewJSONEncoder gives an encoder whose output is inert, and loses nothing: what JSON allows raw
// but a terminal would act on is written as a \u escape.
func NewJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(jsonEscaper{w})
	encoder.SetEscapeHTML(false)
	return encoder
}

// jsonEscaper relies on the encoder writing whole values, so that no rune is split.
type jsonEscaper struct{ w io.Writer }

func (e jsonEscaper) Write(data []byte) (int, error) {
	written := 0
	for at := plainLength(data); at < len(data); at += plainLength(data[at:]) {
		r, size := utf8.DecodeRune(data[at:])
		if Rune(r) != r {
			if _, err := fmt.Fprintf(e.w, `%s\u%04x`, data[written:at], r); err != nil {
				return written, err
			}
			written = at + size
		}
		at += size
	}
	_, err := e.w.Write(data[written:])
	return len(data), err
}

// AppendJSON adds a string as such an encoder writes it.
func AppendJSON(out []byte, text string) []byte {
	for _, r := range text {
		if r == '"' || r == '\\' || (r < ' ' || r > '~') && (r == utf8.RuneError || Rune(r) != r) {
			escaped := bytes.NewBuffer(out)
			_ = NewJSONEncoder(escaped).Encode(text) // a buffer takes any string
			return escaped.Bytes()[:escaped.Len()-len("\n")]
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

// plainLength counts the bytes before the first that is above '~'. It takes eight at a time while it can.
func plainLength(data []byte) (n int) {
	const ones, topBits = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(data); n += 8 {
		if word := binary.LittleEndian.Uint64(data[n:]); (word|(word+ones))&topBits != 0 {
			break
		}
	}
	for n < len(data) && data[n] <= '~' {
		n++
	}
	return n
}
