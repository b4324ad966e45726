package compare

import (
	"math/bits"
	"sort"
	"strings"

	"github.com/evtui/evtui/model"
)

// Difference is the first place where two runs' standard output differs. If it is the same
// throughout and only the exit codes differ, Line is the number of lines.
type Difference struct {
	Line    int       // of stdout, from 0
	Texts   [2]string // that line on each side
	Missing [2]bool   // the side ended without printing it
	Printed Position  // the steps that print it, or the last step of a side that does not
	Parts   Position  // the steps at which the runs take the different ways that lead here
	// Facts is what each side did there, and by which rule. Both are in the first side's numbering.
	Facts [2]model.Fact
	// Short is each of Facts in about one line, for a view whose panes show what the marks are.
	Short [2]model.Fact
}

// outputScan is how far the two outputs are known to agree.
type outputScan struct {
	line int
	next [2]int // console line numbers

	found *Difference
	// hindsight is how much each trace held beyond the difference when it was last explained.
	hindsight [2]int
}

// Difference gives the first difference, if what is recorded so far has one. Its reasons may get
// better as the traces grow.
func (p *Pair) Difference() (Difference, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	scan := &p.output
	if scan.found == nil || scan.hindsight != p.hindsight(scan.found.Printed) {
		d, found := scan.advance(p.traces)
		if !found {
			return d, false
		}
		scan.found, scan.hindsight = &d, p.hindsight(d.Printed)
		d.explain(newSides(p))
	}
	return *scan.found, true
}

// hindsight changes when the steps beyond a position double, or a trace ends. So a growing run is
// explained afresh only a few times.
func (p *Pair) hindsight(at Position) (level [2]int) {
	for i, t := range p.traces {
		if _, ended := t.End(); !ended {
			level[i] = 1 + bits.Len(uint(t.Len()-at[i]))
		}
	}
	return level
}

// printed is the next line of one side's standard output.
type printed struct {
	model.Line
	number int
	exists bool
	// open is set if more may follow in its place: it is the last of a run that is not really over.
	open bool
}

func nextPrinted(t *model.Trace, from int) (next printed) {
	end, ended := t.End()
	next.open = !ended || end.Reason.CutShort()
	for n, line := range t.Lines(model.Stdout, from) {
		if next.exists {
			next.open = false
			break
		}
		next.Line, next.number, next.exists = line, n, true
		if !next.open {
			break
		}
	}
	return next
}

func (s *outputScan) advance(traces [2]*model.Trace) (Difference, bool) {
	for {
		a, b := nextPrinted(traces[0], s.next[0]), nextPrinted(traces[1], s.next[1])
		switch {
		case a.open && strings.HasPrefix(b.Text, a.Text), b.open && strings.HasPrefix(a.Text, b.Text):
			return Difference{}, false
		case a.exists && b.exists && a.Text == b.Text:
			s.line, s.next = s.line+1, [2]int{a.number + 1, b.number + 1}
			continue
		case !a.exists && !b.exists && exitCode(traces[0]) == exitCode(traces[1]):
			return Difference{}, false
		}
		shared := 0
		for shared < min(len(a.Text), len(b.Text)) && a.Text[shared] == b.Text[shared] {
			shared++
		}
		return Difference{
			Line: s.line, Texts: [2]string{a.Text, b.Text}, Missing: [2]bool{!a.exists, !b.exists},
			Printed: Position{a.stepOfByte(traces[0], shared), b.stepOfByte(traces[1], shared)},
		}, true
	}
}

// stepOfByte finds the step that wrote one byte of a line, since several may have added to it.
func (p printed) stepOfByte(t *model.Trace, at int) int {
	if !p.exists {
		return t.Len() - 1
	}
	at = min(at, len(p.Text)-1)
	return p.Step + sort.Search(t.Len()-1-p.Step, func(i int) bool { return len(t.Line(p.number, p.Step+i).Text) > at })
}

func exitCode(t *model.Trace) int {
	end, _ := t.End()
	return end.Code
}
