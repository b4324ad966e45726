package view

import (
	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/canvas"
)

// DrawHeader names the program, and gives the one fact about its runs that matters most.
func (l *Layout) DrawHeader(edited bool) {
	row, program := l.Header.Inset(1, 0), l.stage.Program
	least := min(30, row.W*2/5) // columns for the name
	if headline := l.headline(); headline.Text != "" {
		_, right := row.CutColumns(least)
		row = row.Sub(0, 0, least+right.Right(0, headline.Text, headline.Style)-2, 1)
	}
	x := row.Text(0, 0, "evtui", Accent.Bold())
	x = row.Text(x, 0, " · ", Dim.Plain())
	suffix := Piece{Style: Warning.Plain()}
	if edited || program.Unsaved() {
		suffix.Text = " " + words.Say("screen.edited")
	}
	name := KeepEnd(row, program.Name(), row.W-x-row.Width(suffix.Text))
	if preset := program.Lesson(); preset != nil {
		name = preset.Title
	}
	if l.source.id != 0 && !l.groups[0].framed { // the source has no title of its own
		name = KeepEnd(row, program.Name()+" › "+l.source.name, row.W-x)
	}
	Line{{name, BoldText}, suffix}.Draw(row, x)
}

func (l *Layout) headline() Piece {
	switch s := l.stage; {
	case l.state.Playing > 0:
		return Piece{words.Count("screen.playing", l.state.Playing), Accent.Plain()}
	case s.SyntaxError() != nil:
		return Piece{words.Say("screen.syntax-error"), Red.Bold()}
	case s.Split():
		return l.comparison()
	case l.columns.showsThreads():
		return Piece{l.runSummary(), Dim.Plain()}
	case !s.Because.IsZero():
		return Piece{words.Say("screen.chosen", words.S(s.Run().Trace.Runtime.Title), s.Because), Dim.Plain()}
	}
	return Piece{}
}

// comparison sums up how the two sides' outputs compare, in these runs and in others.
func (l *Layout) comparison() Piece {
	s := l.stage
	var verdict compare.Verdict
	left, leftKnown := s.Orders(0)
	right, rightKnown := s.Orders(1)
	if runtimes := s.Runtimes(); leftKnown && rightKnown && runtimes[0] != runtimes[1] {
		verdict = compare.Judge(left, right)
	}
	say := func(id string, style canvas.Style) Piece { return Piece{words.Say(id), style} }
	switch difference, known := s.Difference(); {
	case l.atDifference():
		return say("screen.part-here", Warning.Bold())
	case difference != nil && verdict.CanAgree:
		return say("screen.differ-by-race", Warning.Plain())
	case difference != nil:
		return say("screen.differ", Warning.Plain())
	case !known || !s.Over():
		return Piece{}
	case verdict.CanDiffer:
		return say("screen.same-by-race", Dim.Plain())
	}
	return say("screen.same", Dim.Plain())
}

func (l *Layout) atDifference() bool {
	difference, _ := l.stage.Difference()
	return difference != nil && l.stage.At == difference.Parts
}
