package words

import (
	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/model"
)

// Knows reports whether a fact from a file can be worded: the catalogue has each of its messages, each
// has its arguments, and the sentence is of a sane length. Its cost grows only with the fact's size.
func Knows(f model.Fact) bool {
	w := newWriter(nil)
	defer w.release()
	return w.length(f) < unsayable
}

const unsayable = 16 * plain.MaxLine

// length estimates an argument's words without writing them, up to unsayable.
func (w *writer) length(arg model.Arg) int {
	f, isFact := arg.(model.Fact)
	if !isFact {
		return len(Of(arg)) + 1
	}
	if f.IsZero() {
		return 1
	}
	pattern := w.pattern(f.ID, f.Args)
	if pattern == f.ID {
		return unsayable
	}
	lengths := make([]int, len(f.Args))
	for i, arg := range f.Args {
		lengths[i] = w.length(arg)
	}
	total := len(pattern)
	for pattern != "" {
		var s slot
		if _, s, pattern = nextSlot(pattern); s.number > len(lengths) {
			return unsayable
		} else if s.number > 0 {
			total += lengths[s.number-1]
		}
	}
	return min(total, unsayable)
}
