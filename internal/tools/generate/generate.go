// Package generate writes small JavaScript programs from a seed: puzzles for the
// quiz, and programs on which evtui is compared with real Node.
//
// A seed always gives the same program. The recordings in testdata/generated rest
// on that, so a change to RaceFree or Racing means recording them again.
package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A writer builds one program, line by line.
type writer struct {
	random *rand.Rand
	text   strings.Builder
	depth  int // of open blocks
	serial int // the last number handed out
}

func newWriter(seed uint64) *writer {
	return &writer{random: rand.New(rand.NewPCG(seed, 0))}
}

func (w *writer) line(text string) {
	w.text.WriteString(strings.Repeat("  ", w.depth) + text + "\n")
}

func (w *writer) linef(format string, args ...any) {
	w.line(fmt.Sprintf(format, args...))
}

// block writes what body writes, indented, between two lines. An empty closing
// leaves the block for the next one to close, as in "} catch {".
func (w *writer) block(opening, closing string, body func()) {
	w.line(opening)
	w.depth++
	body()
	w.depth--
	if closing != "" {
		w.line(closing)
	}
}

// next returns a number that the program has not used yet.
func (w *writer) next() int {
	w.serial++
	return w.serial
}

func (w *writer) oneIn(n int) bool { return w.random.IntN(n) == 0 }

// between returns a number from low to high, both included.
func (w *writer) between(low, high int) int { return low + w.random.IntN(high-low+1) }

// pick returns one of the options. Repeating an option makes it likelier.
func pick[T any](w *writer, options ...T) T { return options[w.random.IntN(len(options))] }
