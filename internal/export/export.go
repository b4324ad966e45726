// Package export writes a trace as text, JSON, Markdown or Chrome trace events. Each format
// streams, and keeps the program's own text inert.
package export

import (
	"bufio"
	"io"
	"iter"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Format is a way to write a trace. Its value is its name on the command line.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Perfetto Format = "perfetto"
)

// Formats lists the names of the formats that Write takes.
func Formats() []string {
	return []string{string(Text), string(JSON), string(Perfetto)}
}

// Write writes at most the first maxSteps steps, and says how many it left out.
func Write(w io.Writer, t *model.Trace, format Format, maxSteps int) error {
	d := newDocument(w, t, maxSteps)
	switch format {
	case Text:
		d.text()
	case JSON:
		d.json()
	case Perfetto:
		d.perfetto()
	default:
		return words.Error("export.unknown-format", words.Quote(string(format)))
	}
	return d.out.Flush()
}

// document is one export. Its writer keeps the first error for Flush to report.
type document struct {
	out          *bufio.Writer
	trace        *model.Trace
	shown, total int // steps
	notes        []diagnose.Note
}

func newDocument(w io.Writer, t *model.Trace, maxSteps int) document {
	total := t.Len()
	return document{bufio.NewWriterSize(w, 64<<10), t, min(maxSteps, total), total, diagnose.All(t)}
}

// row is a step with what belongs to it. Its slices last until the next row.
type row struct {
	model.Step
	time  string // in words
	rule  string
	lines []model.Line
	notes []diagnose.Note
}

func (d document) rows() iter.Seq[*row] {
	return func(yield func(*row) bool) {
		var r row
		notes, rules := d.notes, map[model.Rule]string{}
		line, lineCount := 0, d.trace.LineCount(d.shown-1)
		var next model.Line
		if lineCount > 0 {
			next = d.trace.Line(0, d.shown-1)
		}
		for i := range d.shown {
			step := d.trace.Step(i)
			if i == 0 || step.Time.Milliseconds() != r.Time.Milliseconds() {
				r.time = words.Of(model.Duration(step.Time))
			}
			if step.Rule != r.Rule {
				if r.rule = rules[step.Rule]; r.rule == "" {
					r.rule = words.Of(step.Rule)
					rules[step.Rule] = r.rule
				}
			}
			r.Step, r.lines, r.notes = step, r.lines[:0], r.notes[:0]
			for line < lineCount && next.Step <= i {
				r.lines = append(r.lines, next)
				if line++; line < lineCount {
					next = d.trace.Line(line, d.shown-1)
				}
			}
			for ; len(notes) > 0 && notes[0].Step <= i; notes = notes[1:] {
				r.notes = append(r.notes, notes[0])
			}
			if !yield(&r) {
				return
			}
		}
	}
}

// title names the program and the runtime.
func (d document) title() string {
	return words.Say("export.title", words.S(d.trace.File(0).Name), words.S(d.trace.Runtime.Title))
}

// omission says what was left out, or is empty.
func (d document) omission() string {
	if d.shown == d.total {
		return ""
	}
	return words.Count("export.omitted", d.total-d.shown)
}

// laterNotes gives the notes of the steps that were left out.
func (d document) laterNotes() []diagnose.Note {
	for i, note := range d.notes {
		if note.Step >= d.shown {
			return d.notes[i:]
		}
	}
	return nil
}

// explains reports whether a step's rule is worth a reader's time. Code that simply goes on is not.
func explains(step model.Step) bool {
	return step.Rule != 0 && step.Kind != model.KindStatement && step.Kind != model.KindResume &&
		step.Kind != model.KindReturn
}
