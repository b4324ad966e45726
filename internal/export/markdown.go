package export

import (
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

const (
	mostSourceLines  = 1000
	mostQueuedSteps  = 10_000 // a longer table has no column of queues
	mostQueueEntries = 6
)

// markdown is a document for people to pass on.
type markdown struct {
	document
	hide func(string) string
}

// WriteMarkdown writes the source and the first maxSteps steps of one run, or of two side by side. All text but
// the source goes through hide.
func WriteMarkdown(w io.Writer, hide func(string) string, maxSteps int, traces ...*model.Trace) error {
	m := markdown{newDocument(w, traces[0], maxSteps), hide}
	var runtimes []model.Arg
	for _, t := range traces {
		runtimes = append(runtimes, words.S(t.Runtime.Title))
	}
	m.write("### ")
	m.writeEscaped(words.Say("export.title", words.S(m.trace.File(0).Name), words.List(runtimes...)))
	m.write("\n\n")
	m.sources(traces, maxSteps)
	if len(traces) == 1 {
		m.table()
	} else {
		m.sideBySide(traces, maxSteps)
	}
	if omission := m.omission(); omission != "" {
		m.write("\n", omission, "\n")
	}
	return m.out.Flush()
}

// sources writes those of the person's own files that the steps are in.
func (m markdown) sources(traces []*model.Trace, steps int) {
	files := []model.File{m.trace.File(0)}
	for _, t := range traces {
		unseen := slices.DeleteFunc(t.FileIDs(), func(id model.FileID) bool { return t.File(id).Library || slices.Contains(files, t.File(id)) })
		var reached []model.FileID
		t.Seek(-1, model.Forward, func(s model.Step) bool {
			if n := slices.Index(unseen, s.At.File); n >= 0 && s.Index < steps {
				reached, unseen = append(reached, s.At.File), slices.Delete(unseen, n, n+1)
			}
			return len(unseen) == 0 || s.Index >= steps
		})
		for _, id := range reached {
			files = append(files, t.File(id))
		}
	}
	for n, file := range files {
		if n > 0 {
			m.writeEscaped(file.Name)
			m.write("\n\n")
		}
		// Each line starts with its number, so none can close the fence.
		language := strings.ToLower(strings.TrimPrefix(path.Ext(file.Name), "."))
		if !slices.Contains([]string{"html", "ts", "tsx", "jsx"}, language) {
			language = "js"
		}
		m.write("```", language, "\n")
		lines := strings.SplitN(strings.TrimRight(file.Text, "\n"), "\n", mostSourceLines+1)
		for n, line := range lines {
			if n == mostSourceLines {
				line = "…"
			}
			number := strconv.Itoa(n + 1)
			m.write(strings.Repeat(" ", len(strconv.Itoa(len(lines)))-len(number)), strings.TrimRight(number+"  "+plain.Line(line, plain.MaxLine), " "), "\n")
		}
		m.write("```\n\n")
	}
}

func (m markdown) table() {
	hasQueues := m.shown <= mostQueuedSteps
	if hasQueues {
		m.write(words.Say("export.markdown.header"), "\n|--:|--:|---|---|---|---|---|\n")
	} else {
		m.write(words.Say("export.markdown.long-header"), "\n|--:|--:|---|---|---|---|\n")
	}
	narrator := words.Narrator{Trace: m.trace, Quotes: true}
	phases := phaseNames()
	for r := range m.rows() {
		m.write("| ", strconv.Itoa(r.Index+1), " | ", r.time, " | ", phases[r.Phase], " | ")
		m.writeEscaped(narrator.Step(r.Index))
		for _, note := range r.notes {
			m.write("<br>", words.Say("export.markdown.note"))
			m.writeEscaped(words.Of(note.Fact))
		}
		m.write(" | ")
		if explains(r.Step) {
			m.writeEscaped(r.rule)
		}
		if hasQueues {
			m.queues(m.trace, r.Index, nil)
		}
		m.output(r.lines)
		m.write(" |\n")
	}
}

// sideBySide has a row for each position of the split view. A run that waits for the other has empty cells.
func (m markdown) sideBySide(traces []*model.Trace, steps int) {
	for _, t := range traces {
		m.write("| ", words.Say("export.markdown.side", words.S(t.Runtime.Title)), " ")
	}
	m.write("|\n", strings.Repeat("|--:|---|---|---", 2), "|\n")
	pair, before := compare.NewPair(traces[0], traces[1]), compare.Position{-1, -1}
	for at := (compare.Position{}); at != before && max(at[0], at[1]) < steps; {
		for side, t := range traces {
			if at[side] == before[side] {
				m.write("| | | | ")
				continue
			}
			said := words.Explain(t, at[side], pair.Numbering(side))
			m.write("| ", strconv.Itoa(at[side]+1), " | ")
			m.writeEscaped(strings.TrimSpace(said.What.Text + " " + said.Reason.Text))
			m.queues(t, at[side], pair.Numbering(side))
			var lines []model.Line
			for n := t.LineCount(at[side] - 1); n < t.LineCount(at[side]); n++ {
				lines = append(lines, t.Line(n, t.Len()-1))
			}
			m.output(lines)
			m.write(" ")
		}
		m.write("|\n")
		before = at
		at, _ = pair.Move(at, model.Forward)
	}
	if d, differs := pair.Difference(); differs {
		m.write("\n")
		m.writeEscaped(words.Say("cli.outputs-part", model.Number(d.Line+1), d.Both()))
		m.write("\n")
	}
}

// queues writes a cell with the marks in each queue that has any. They are code, lest a forge link them to its issues.
func (m markdown) queues(t *model.Trace, step int, numbering words.Numbering) {
	var lines []string
	for q := range model.QueueCount {
		if state := t.Queue(step, q, mostQueueEntries); state.Len > 0 {
			var marks []string
			for _, entry := range state.Head {
				marks = append(marks, words.Tell(entry.Mark, numbering).Text)
			}
			if more := state.Len - len(marks); more > 0 {
				marks = append(marks, words.Count("screen.more", more))
			}
			lines = append(lines, words.QueueTitle(q)+" `"+strings.Join(marks, " ")+"`")
		}
	}
	m.write(" | ", strings.Join(lines, "<br>"))
}

func (m markdown) output(lines []model.Line) {
	m.write(" | ")
	for i, line := range lines {
		if i > 0 {
			m.write("<br>")
		}
		m.writeEscaped(words.Line(line))
	}
}

func (m markdown) writeEscaped(text string) {
	text = plain.Line(m.hide(text), plain.MaxLine)
	from := 0
	for at := range len(text) {
		switch text[at] { // what could end a cell, or start emphasis, code, a link, HTML, an entity or mathematics
		case '\\', '|', '`', '*', '_', '~', '[', ']', '<', '>', '&', '$', '#', '@':
			m.write(text[from:at], `\`)
			from = at
		}
	}
	m.write(text[from:])
}
