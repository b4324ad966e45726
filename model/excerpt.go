package model

import (
	"strings"
	"sync"
)

// excerpts finds spans in source files, each once.
type excerpts struct {
	mu    sync.Mutex
	lines map[FileID][]string // each from the start of a line to the end of the file
	found map[Span]string
}

// Excerpt gives the text of a span, or nothing if it has no end.
func (t *Trace) Excerpt(at Span) string {
	e := &t.excerpts
	e.mu.Lock()
	defer e.mu.Unlock()
	if text, known := e.found[at]; known {
		return text
	}
	lines := e.lines[at.File]
	if lines == nil {
		for text, more := t.File(at.File).Text, true; more && text != ""; _, text, more = strings.Cut(text, "\n") {
			lines = append(lines, text)
		}
		e.lines[at.File] = lines
	}
	if at.Line < 1 || at.EndLine < at.Line || int(at.EndLine) > len(lines) {
		return ""
	}
	from, to := fromColumn(lines[at.Line-1], at.Col), fromColumn(lines[at.EndLine-1], at.EndCol)
	e.found[at] = from[:max(0, len(from)-len(to))]
	return e.found[at]
}

func fromColumn(text string, col int32) string {
	for offset := range text {
		if col--; col <= 0 {
			return text[offset:]
		}
	}
	return ""
}
