package document

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// format is how a file spells its text, so that a save changes only the lines that were edited.
type format struct {
	mark  string      // the byte order mark
	wide  *wideFormat // nil unless the file is UTF-16
	lines []string    // without their ends
	ends  []string    // "" after the last line
}

// parse splits a file into its format and its text, which has \n line ends. Bytes that are not
// UTF-8 stay in the text as they are.
func parse(data []byte) (f format, text string) {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		f.mark = "\xef\xbb\xbf"
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		f.mark, f.wide = "\xff\xfe", &wideFormat{order: binary.LittleEndian}
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		f.mark, f.wide = "\xfe\xff", &wideFormat{order: binary.BigEndian}
	}
	rest := string(data[len(f.mark):])
	if f.wide != nil {
		rest = f.wide.decode(data[len(f.mark):])
	}
	for {
		at := strings.IndexAny(rest, "\r\n")
		if at < 0 {
			f.lines = append(f.lines, rest)
			f.ends = append(f.ends, "")
			return f, strings.Join(f.lines, "\n")
		}
		end := rest[at : at+1]
		if strings.HasPrefix(rest[at:], "\r\n") {
			end = "\r\n"
		}
		f.lines = append(f.lines, rest[:at])
		f.ends = append(f.ends, end)
		rest = rest[at+len(end):]
	}
}

// spell gives text as the file would hold it. A line that the file already has keeps its own
// line end, and a new one takes that of the line before it.
func (f format) spell(text string) []byte {
	known := map[string][]string{}
	for n, line := range f.lines[:len(f.lines)-1] {
		known[line] = append(known[line], f.ends[n])
	}
	end := f.ends[0]
	if end == "" {
		end = "\n"
	}
	var out bytes.Buffer
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		out.WriteString(line)
		if ends := known[line]; len(ends) > 0 && (line != "" || end != "\r") { // \r then \n would read as one
			end, known[line] = ends[0], ends[1:]
		}
		if ended {
			out.WriteString(end)
		}
	}
	if f.wide != nil {
		return append([]byte(f.mark), f.wide.encode(out.String())...)
	}
	return append([]byte(f.mark), out.Bytes()...)
}
