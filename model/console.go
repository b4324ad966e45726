package model

import (
	"iter"
	"strings"
)

// Stream is where a console line went.
type Stream uint8

// The streams. Hint carries evtui's own remarks, which no real runtime prints.
const (
	Stdout Stream = iota
	Stderr
	Hint
	streamCount
)

func (s Stream) String() string { return [...]string{"stdout", "stderr", "hint"}[s] }

// Line is one line of the console, without its line break.
type Line struct {
	Stream Stream
	Text   string
	Hint   Fact   // in place of Text, on the Hint stream
	Step   int    // the step that began it
	Task   TaskID // the one that was running then, or NoTask
}

// LineCount is the number of console lines begun up to and including step i.
func (t *Trace) LineCount(i int) int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.console.count(i)
}

// Line gives console line n, which must be below LineCount(i), as far as step i has written it.
func (t *Trace) Line(n, i int) Line {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.line(n, i)
}

func (t *Trace) line(n, i int) Line {
	line := t.console.line(n, i)
	line.Task = t.steps.at(line.Step).task
	return line
}

// Lines yields one stream's console lines as recorded so far, each with its number in the console,
// starting from number from.
func (t *Trace) Lines(stream Stream, from int) iter.Seq2[int, Line] {
	return func(yield func(int, Line) bool) {
		last := t.Len() - 1
		for n, count := from, t.LineCount(last); n < count; n++ {
			if line := t.Line(n, last); line.Stream == stream && !yield(n, line) {
				return
			}
		}
	}
}

// console keeps each stream's text once. Lines point into it.
type console struct {
	lines   column[lineRecord]
	streams [streamCount]streamText
	hints   sparse[Fact] // by line
	pieces  int32
}

type lineRecord struct {
	step, start, end int32
	stream           Stream
}

type streamText struct {
	text strings.Builder
	open *int // the line that has no line break yet
	// additions are the writes that went on with an open line.
	additions column[addition]
}

type addition struct {
	step, start, line int32
	piece             int32 // how many lines and additions came before it, on any stream
}

func (c *console) write(stream Stream, text string, step int32) {
	s := &c.streams[stream]
	for piece := range strings.Lines(text) {
		start := int32(s.text.Len())
		body, closed := strings.CutSuffix(piece, "\n")
		s.text.WriteString(body)
		var n int
		if s.open != nil {
			n = *s.open
			s.additions.add(addition{step, start, int32(n), c.pieces})
		} else {
			n = c.lines.add(lineRecord{step: step, start: start, stream: stream})
		}
		c.lines.at(n).end = int32(s.text.Len())
		c.pieces++
		s.open = nil
		if !closed {
			s.open = new(n)
		}
	}
}

func (c *console) count(step int) int {
	return c.lines.search(func(l *lineRecord) bool { return int(l.step) > step })
}

func (c *console) line(n, step int) Line {
	r := c.lines.at(n)
	if r.stream == Hint {
		return Line{Stream: Hint, Hint: c.hints.at(n), Step: int(r.step)}
	}
	return Line{Stream: r.stream, Text: c.text(n, step), Step: int(r.step)}
}

// text gives as much of line n as is written by the end of a step.
func (c *console) text(n, step int) string {
	r := c.lines.at(n)
	s, end := &c.streams[r.stream], r.end
	if later := s.additions.search(func(a *addition) bool { return int(a.step) > step }); later < s.additions.length {
		end = max(r.start, min(end, s.additions.at(later).start))
	}
	return s.text.String()[r.start:end]
}
