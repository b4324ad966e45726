package model

import "iter"

// Piece is a line of output, or as much of one as was written at once.
type Piece struct {
	Stream   Stream
	Text     string
	EndsLine bool
	Hint     Fact // in place of Text, on the Hint stream
}

// Output yields all that a run has written, in the order that it did. The run must have ended.
func (t *Trace) Output() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		all, last := pieces{console: &t.console}, t.Len()-1
		for p, found := all.next(last); found && yield(p); {
			p, found = all.next(last)
		}
	}
}

// pieces undoes console.write.
type pieces struct {
	*console
	begun int              // lines
	added [streamCount]int // additions
}

// next gives the next piece, unless a later step wrote it.
func (p *pieces) next(step int) (Piece, bool) {
	given := p.begun + p.added[Stdout] + p.added[Stderr] + p.added[Hint]
	for stream := range streamCount {
		if a := p.nextAddition(stream); a != nil && int(a.piece) == given {
			if int(a.step) > step {
				return Piece{}, false
			}
			p.added[stream]++
			return p.piece(int(a.line), a.start), true
		}
	}
	if p.begun == p.lines.length || int(p.lines.at(p.begun).step) > step {
		return Piece{}, false
	}
	p.begun++
	return p.piece(p.begun-1, p.lines.at(p.begun-1).start), true
}

func (p *pieces) nextAddition(stream Stream) *addition {
	if additions := &p.streams[stream].additions; p.added[stream] < additions.length {
		return additions.at(p.added[stream])
	}
	return nil
}

func (p *pieces) piece(n int, start int32) Piece {
	line := p.lines.at(n)
	if line.stream == Hint {
		return Piece{Stream: Hint, Hint: p.hints.at(n)}
	}
	s := &p.streams[line.stream]
	if a := p.nextAddition(line.stream); a != nil && int(a.line) == n {
		return Piece{Stream: line.stream, Text: s.text.String()[start:a.start]}
	}
	return Piece{Stream: line.stream, Text: s.text.String()[start:line.end], EndsLine: s.open == nil || *s.open != n}
}
