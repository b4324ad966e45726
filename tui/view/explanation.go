package view

import (
	"slices"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/stage"
)

// prose is the explanation as it fits.
type prose struct {
	lines []Line
	cut   bool // there is more to say
}

// ExplanationCut reports whether some of the explanation had no room.
func (l *Layout) ExplanationCut() bool { return l.prose.cut }

// TakesFooter reports whether the last line of a long remark stands in the footer's place.
func (l *Layout) TakesFooter() bool { return len(l.prose.lines) > l.explanation.H }

// fitExplanation says what concerns the program or both sides, and then each side's step. What matters
// most may take the footer's row, if that lets it be whole.
func (l *Layout) fitExplanation() prose {
	s, area := l.stage, l.explanation
	if !s.Ready() {
		return prose{lines: Wrap(area, Prose(words.Say("screen.loading"), Dim.Plain()))}
	}
	spare := 0
	if s.Notice == "" && s.Job.Ticks() == 0 && l.state.Tour == 0 {
		spare = 1
	}
	lead, stands := l.lead()
	lines, _ := fitProse(area, area.H, lead)
	if l.state.Tour > 0 { // its stops run on, to leave a row for the step
		lines = Wrap(area, lead...)
	}
	if len(lines) > area.H || stands {
		return prose{shorten(lines, area.H+spare), !stands || len(lines) > area.H+spare}
	}
	if difference, _ := s.Difference(); l.atDifference() && lead == nil {
		lines, whole := fitSides(area, area.H+spare, []Paragraph{told(difference.Short[0])}, []Paragraph{told(difference.Short[1])})
		return prose{lines, !whole}
	}
	first := l.columns.side(0).explain(false)
	second := first
	if s.Split() {
		second = l.columns.side(1).explain(false)
	}
	rest, whole := fitSides(area, area.H-len(lines), first, second)
	if lines = append(lines, rest...); s.At == (stage.Position{}) && len(lines) < area.H && l.state.Tour == 0 && l.state.Overflow == 0 {
		lines = append(lines, Line{{words.Say("screen.invitation"), Dim.Plain()}})
	}
	return prose{lines, !whole}
}

// fitSides puts one side above the other, each after its letter. What they say alike at first is said once. It
// reports whether all is there.
func fitSides(area canvas.Area, rows int, a, b []Paragraph) (lines []Line, whole bool) {
	if slices.EqualFunc(a, b, func(p, q Paragraph) bool { return p.Text == q.Text }) {
		lines, whole = fitProse(area, rows, a)
		return shorten(lines, rows), whole && len(lines) <= rows
	}
	if len(a) > 0 && len(b) > 0 && a[0].Text == b[0].Text {
		if room := rows - min(len(a)-1, 1) - min(len(b)-1, 1); room > 0 {
			alike := Wrap(area, a[0])
			rest, whole := fitSides(area, rows-min(len(alike), room), a[1:], b[1:])
			return append(shorten(alike, room), rest...), whole && len(alike) <= room
		}
	}
	_, text := area.CutColumns(2)
	second, _ := fitProse(text, rows/2, b)
	room := rows - min(len(second), rows/2)
	whole = true
	for side, paragraphs := range [][]Paragraph{a, b} {
		part, all := fitProse(text, room, paragraphs)
		whole = whole && all && len(part) <= room
		for n, line := range shorten(part, room) {
			prefix := Piece{Text: "  "}
			if n == 0 {
				prefix = Piece{letter(side) + " ", sideColors[side].Bold()}
			}
			lines = append(lines, append(Line{prefix}, line...))
		}
		room = rows - len(lines)
	}
	return lines, whole
}

// lead is what there is to say at this position beyond each side's own step. If it stands, that is all.
func (l *Layout) lead() (lead []Paragraph, stands bool) {
	s, preset := l.stage, l.stage.Program.Lesson()
	difference, _ := s.Difference()
	switch failure := s.SyntaxError(); {
	case failure != nil:
		return []Paragraph{Prose(words.Failure(failure), Red.Bold()), Prose(words.Say("screen.nothing-ran"), Dim.Plain())}, true
	case l.state.Tour > 0:
		return l.tourProse(), false
	case l.state.Focus.Kind != Source && l.state.Choice.Made:
		return l.chosenInFull(), false
	case s.Remark != "":
		return []Paragraph{Prose(s.Remark, Warning.Plain())}, false
	case preset != nil && preset.Question != "" && s.At == stage.Position{}:
		return []Paragraph{Prose(preset.Question, Accent.Bold())}, false
	case preset != nil && preset.Lesson != "" && s.AtEnd():
		if lead = append(lead, Prose(preset.Lesson, Accent.Plain())); l.state.Overflow == 0 {
			lead = append(lead, Prose(words.Say("screen.next-lesson"), Dim.Plain()))
		}
		return lead, true
	case difference != nil && s.AtEnd() && !l.atDifference() && l.state.Overflow == 0:
		return []Paragraph{Prose(words.Say("screen.differs-at-end"), Warning.Plain())}, false
	}
	return nil, false
}

// told words a fact of a Difference, whose marks are numbered for both sides already.
func told(fact model.Fact) Paragraph { return Paragraph{Sentence: words.Tell(fact, nil)} }

// chosenInFull repeats the chosen item, which its pane may have cut short.
func (l *Layout) chosenInFull() []Paragraph {
	items := l.list(l.state.Focus)
	choice := l.choiceIn(items)
	if !choice.Made {
		return nil
	}
	it := items.items(choice.Index, choice.Index+1)[0]
	text := words.Say("screen.titled", words.S(items.title), words.S(Bounded(it.name(inBrief).String())))
	if len(it.asides) > 0 {
		text += "  " + it.asides[0].String()
	}
	return []Paragraph{Prose(text, Accent.Plain())}
}

// explain gives what the step did and what decided it, anything wrong there, and the general rule. Unless
// it is in full, that comes only the first time.
func (s side) explain(inFull bool) (paragraphs []Paragraph) {
	if s.stage.Waits[s.index] && !inFull {
		return []Paragraph{Prose(words.Say("screen.stays", words.S(letter(1-s.index))), Dim.Plain())}
	}
	add := func(p Paragraph) {
		if p.Text != "" && !slices.ContainsFunc(paragraphs, func(q Paragraph) bool { return p.Text == q.Text }) {
			paragraphs = append(paragraphs, p)
		}
	}
	said := words.Explain(s.trace, s.step.Index, s.numbering)
	add(Paragraph{Sentence: said.What})
	if end, _ := s.trace.End(); s.step.Kind == model.KindEnd && end.Reason != model.Finished {
		paragraphs[0].Style = Red.Plain()
	}
	add(Paragraph{Sentence: said.Reason})
	for _, note := range diagnose.At(s.trace, s.step.Index) {
		p := Paragraph{Sentence: words.Tell(words.Brief(note.Fact), s.numbering), Style: Warning.Plain()}
		if stage.IsRoutine(note) {
			p.Style, p.optional = PlainText, true
		}
		add(p)
	}
	if count := s.trace.LineCount(s.step.Index); count > 0 {
		line := s.trace.Line(count-1, s.step.Index)
		if line.Stream == model.Hint && (line.Step == s.step.Index || s.step.Kind == model.KindEnd) {
			add(Prose(words.Line(line), Warning.Plain()))
		}
	}
	if inFull || said.FirstUse && s.step.Index > 0 {
		add(Paragraph{Sentence: said.Rule, Style: Dim.Plain(), optional: true})
	}
	return paragraphs
}

// Section is a part of the explanation in full.
type Section struct {
	Title      string
	Paragraphs []Paragraph
}

// FullExplanation is all that there is to say at this position, none of it cut short.
func (l *Layout) FullExplanation() (sections []Section) {
	s := l.stage
	section := func(title string, paragraphs ...Paragraph) { sections = append(sections, Section{title, paragraphs}) }
	if failure := s.SyntaxError(); failure != nil {
		section(words.Say("screen.section.syntax"), Prose(words.Failure(failure), Red.Plain()), Prose(failure.Text, PlainText))
	} else if s.Remark != "" {
		section(words.Say("screen.section.note"), Prose(s.Remark, PlainText))
	}
	for side, r := range s.Sides {
		paragraphs := l.columns.side(side).explain(true)
		if result, known := s.Orders(side); known {
			paragraphs = append(paragraphs, Prose(words.Say("screen.orders", words.S(result.Summary()), result.Assumption), Dim.Plain()))
		}
		section(r.Trace.Runtime.Title, paragraphs...)
	}
	if difference, _ := s.Difference(); difference != nil {
		section(words.Say("screen.section.parting"), told(difference.Facts[0]), told(difference.Facts[1]))
	}
	if preset := s.Program.Lesson(); preset != nil && preset.Lesson != "" && s.AtEnd() {
		section(preset.Question, Prose(preset.Lesson, PlainText))
	}
	return sections
}
