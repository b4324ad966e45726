package words

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// Narrator is Describe for many steps of a trace, in either direction. A long run does the same things over and
// over, so it words one step of each form, and fills that sentence in for the others.
type Narrator struct {
	Trace     *model.Trace
	Numbering Numbering
	// Quotes is for a reader who does not see the source: a statement that has no effects is quoted.
	Quotes bool
	Lower  bool // gives lower case, to search in

	outlines  []model.Outline // of the steps from first on
	first     int
	templates map[likeness][]blank
	times     [64]timeWords // those met lately
	writer    *writer
	step      step // kept for its room
}

type timeWords struct {
	ms   int64
	text string
}

// likeness is all that a regular step's sentence depends on, but for what fills its blanks.
type likeness struct {
	model.Form
	marks                      [len(model.Outline{}.Marks)]int8 // the first that is equal to each, or -1 for none
	ticks, jumps, isDue, waits bool
}

// noticeable is the least time between two steps that is put down to a cause.
const noticeable = 500 * time.Microsecond

// blank is some words of a sentence, and what comes after them: the nth of an outline's marks, or one of these.
type blank struct {
	words string
	fill  model.Mark
}

const (
	withNothing model.Mark = -iota
	withTime
	withDue
	withOutput
)

// Step gives what happened at step i.
func (n *Narrator) Step(i int) string { return string(n.Bytes(i)) }

// Bytes is Step in a buffer that lasts until the next call.
func (n *Narrator) Bytes(i int) []byte {
	o := n.outline(i)
	w, template := n.writer, n.templateOf(i, o)
	if w.text = w.text[:0]; template == nil {
		w.text = append(w.text, n.cased(Tell(n.what(i), n.Numbering).Text)...)
	}
	for _, b := range template {
		w.add(b.words)
		switch b.fill {
		case withNothing:
		case withTime:
			w.add(n.time(o.Time))
		case withDue:
			w.add(n.time(o.Due))
		case withOutput:
			w.add(n.cased(string(clip(o.Printed, quotedOutput))))
		default:
			w.add("#")
			w.text = strconv.AppendInt(w.text, int64(n.Numbering.Of(o.Marks[b.fill-1])), 10)
		}
	}
	return w.text
}

func (n *Narrator) outline(i int) *model.Outline {
	const window = 256
	if n.writer == nil {
		n.writer, n.templates = newWriter(nil), map[likeness][]blank{}
	}
	if i < n.first || i >= n.first+len(n.outlines) {
		n.first = i - i%window
		count := min(window, n.Trace.Len()-n.first)
		n.outlines = slices.Grow(n.outlines[:0], count)[:count]
		n.Trace.ReadOutlines(n.outlines, n.first)
	}
	return &n.outlines[i-n.first]
}

func likenessOf(o *model.Outline) likeness {
	now := o.Time.Milliseconds()
	l := likeness{Form: o.Form, ticks: now != o.Before.Milliseconds(), isDue: o.Due.Milliseconds() <= now, waits: o.Due != 0}
	l.jumps = l.ticks && o.Time-o.Before >= noticeable
	for i, mark := range o.Marks {
		if l.marks[i] = -1; mark != model.MainScript {
			l.marks[i] = int8(slices.Index(o.Marks[:], mark))
		}
	}
	return l
}

func (n *Narrator) what(i int) model.Fact {
	s := &n.step
	s.trace, s.quotes = n.Trace, n.Quotes
	s.read(i)
	return s.what()
}

// templateOf gives nil for the first step of its form, which may well be the only one. For the second it words
// the step with a mark for each blank, as a Sentence tells where its marks are.
func (n *Narrator) templateOf(i int, o *model.Outline) []blank {
	const mostForms = 1500 // a long file has one for each step
	if o.Irregular || o.Due == o.Time && o.Due != 0 {
		return nil
	}
	key := likenessOf(o)
	blanks, seen := n.templates[key]
	if blanks != nil {
		return blanks
	}
	if seen {
		sentence, from := Tell(blanked(n.what(i), o), nil), 0
		for _, m := range sentence.Marks {
			blanks, from = append(blanks, blank{n.cased(sentence.Text[from:m.Start]), m.Mark}), m.End
		}
		blanks = append(blanks, blank{n.cased(sentence.Text[from:]), withNothing})
	}
	if len(n.templates) == mostForms {
		clear(n.templates)
	}
	n.templates[key] = blanks
	return blanks
}

func blanked(arg model.Arg, o *model.Outline) model.Arg {
	switch arg := arg.(type) {
	case model.Mark:
		if arg != model.MainScript {
			return model.Mark(1 + slices.Index(o.Marks[:], arg))
		}
	case model.Duration:
		if time.Duration(arg) == o.Time {
			return withTime
		}
		return withDue
	case model.Fact:
		if arg.ID == "step.prints" {
			return prints(withOutput)
		}
		for i := range arg.Args {
			arg.Args[i] = blanked(arg.Args[i], o)
		}
	}
	return arg
}

func (n *Narrator) time(d time.Duration) string {
	ms := d.Milliseconds()
	known := &n.times[uint64(ms)%uint64(len(n.times))]
	if known.text == "" || known.ms != ms {
		*known = timeWords{ms, n.cased(Of(model.Duration(d)))}
	}
	return known.text
}

func (n *Narrator) cased(text string) string {
	if n.Lower {
		return strings.ToLower(text)
	}
	return text
}
