package export

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func (d document) text() {
	head := [...]string{
		words.Say("export.text.step"), words.Say("export.text.time"), words.Say("export.text.phase"), words.Say("export.text.what"),
	}
	stepWidth, timeWidth := max(width(head[0]), len(strconv.Itoa(d.shown))), width(head[1])
	if d.shown > 0 {
		timeWidth = max(timeWidth, width(words.Of(model.Duration(d.trace.Step(d.shown-1).Time))))
	}
	phases, phaseWidth := phaseNames(), width(head[2])
	for _, name := range phases {
		phaseWidth = max(phaseWidth, width(name))
	}
	blank := strings.Repeat(" ", stepWidth+timeWidth+phaseWidth+6)
	var middle struct{ time, phase, padded string } // which most rows share with the one before
	columns := func(step, time, phase, text string) {
		if time != middle.time || phase != middle.phase {
			middle.time, middle.phase = time, phase
			middle.padded = blank[:2+max(0, timeWidth-width(time))] + time + "  " + phase + blank[:2+phaseWidth-width(phase)]
		}
		d.write(blank[:stepWidth-width(step)], step, middle.padded, text, "\n")
	}
	aside := func(mark, text string) { d.write(blank, "  ", mark, plain.Line(text, plain.MaxLine), "\n") }
	why, noted := words.Say("export.text.why"), words.Say("export.text.note")
	streams := [...]string{model.Stdout: "> ", model.Stderr: "stderr> ", model.Hint: words.Say("export.text.hint")}

	d.write(d.title(), "\n\n")
	columns(head[0], head[1], head[2], head[3])
	narrator := words.Narrator{Trace: d.trace, Quotes: true}
	for r := range d.rows() {
		columns(strconv.Itoa(r.Index+1), r.time, phases[r.Phase], narrator.Step(r.Index))
		if explains(r.Step) {
			aside(why, r.rule)
		}
		for _, line := range r.lines {
			aside(streams[line.Stream], words.Line(line))
		}
		for _, note := range r.notes {
			aside(noted, words.Of(note.Fact))
		}
	}
	if omission := d.omission(); omission != "" {
		d.write(omission, "\n")
	}
	for _, note := range d.laterNotes() {
		d.write(words.Say("export.text.later-note", model.Number(note.Step+1), note.Fact), "\n")
	}
}

func phaseNames() (names [model.PhaseExit + 1]string) {
	for p := range names {
		names[p] = words.Of(model.Phase(p))
	}
	return names
}

// width is the number of columns that text takes. Most text is ASCII, which is quick to count.
func width(text string) int {
	if utf8.RuneCountInString(text) == len(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func (d document) write(parts ...string) {
	for _, part := range parts {
		_, _ = d.out.WriteString(part) // Flush reports it
	}
}
