package export

import (
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
)

// markup is what could end a cell, or start emphasis, code, a link, HTML, an entity or mathematics.
const markup = "\\|`*_~[]<>&$#@"

func (d document) markdown() {
	d.write("### ")
	d.writeEscaped(d.title())
	d.write("\n\n", words.Say("export.markdown.header"), "\n|--:|--:|---|---|---|---|\n")
	narrator := words.Narrator{Trace: d.trace, Quotes: true}
	for r := range d.rows() {
		d.write("| ", strconv.Itoa(r.Index+1), " | ", r.time, " | ", words.Of(r.Phase), " | ")
		d.writeEscaped(narrator.Step(r.Index))
		for _, note := range r.notes {
			d.write("<br>", words.Say("export.markdown.note"))
			d.writeEscaped(note.Text)
		}
		d.write(" | ")
		if explains(r.Step) {
			d.writeEscaped(r.rule)
		}
		d.write(" | ")
		for i, line := range r.lines {
			if i > 0 {
				d.write("<br>")
			}
			d.writeEscaped(words.Line(line))
		}
		d.write(" |\n")
	}
	if omission := d.omission(); omission != "" {
		d.write("\n", omission, "\n")
	}
}

func (d document) writeEscaped(text string) {
	text = plain.Line(text, plain.MaxLine)
	for {
		at := strings.IndexAny(text, markup)
		if at < 0 {
			d.write(text)
			return
		}
		d.write(text[:at], `\`, text[at:at+1])
		text = text[at+1:]
	}
}
