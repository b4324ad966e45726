package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/spinner"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/stage"
	"github.com/evtui/evtui/tui/view"
)

// newHelp gives a widget whose only styles are bold, for keys. [helpLines] brings that to the canvas.
func newHelp() help.Model {
	bold := lipgloss.NewStyle().Bold(true)
	return help.Model{ShortSeparator: "  ", Styles: help.Styles{ShortKey: bold, FullKey: bold}}
}

func helpLines(rendered string) (lines []view.Line) {
	for row := range strings.SplitSeq(rendered, "\n") {
		var line view.Line
		for part := range strings.SplitSeq(row, ansi.ResetStyle) {
			before, keys, _ := strings.Cut(part, ansi.Style{}.Bold().String())
			line = append(line, view.Piece{Text: before, Style: view.Dim.Plain()}, view.Piece{Text: keys, Style: view.BoldText})
		}
		lines = append(lines, line)
	}
	return lines
}

func described(keys, text string) key.Binding {
	return key.NewBinding(key.WithKeys(keys), key.WithHelp(keys, text))
}

// openHelp shows the key table, with each group in whichever column is shortest so far.
func openHelp(screens *dialog.Stack, keys keyTable) {
	const columnWidth = 35
	screens.OpenReader(model.NewFact("dialog.keys"), func(area canvas.Area) (lines []view.Line) {
		columns := make([][]view.Line, area.W/columnWidth)
		for _, group := range keys {
			var bindings []key.Binding
			for _, b := range group.bindings {
				bindings = append(bindings, described(b.label(), b.help()))
			}
			n := slices.IndexFunc(columns, func(c []view.Line) bool {
				return !slices.ContainsFunc(columns, func(other []view.Line) bool { return len(other) < len(c) })
			})
			columns[n] = slices.Concat(columns[n], []view.Line{{{Text: group.title(), Style: view.Accent.Bold()}}},
				helpLines(newHelp().FullHelpView([][]key.Binding{bindings})), []view.Line{nil})
		}
		for n, column := range columns {
			for y, line := range column[:len(column)-1] {
				if y >= len(lines) {
					lines = append(lines, nil)
				}
				padding := max(n*area.W/len(columns)-area.Width(lines[y].String()), 0)
				line = slices.Clone(line)
				if last := len(line) - 2; last >= 0 {
					line[last].Text = strings.TrimRight(line[last].Text, " ")
				}
				lines[y] = slices.Concat(lines[y], view.Line{{Text: strings.Repeat(" ", padding)}}, line)
			}
		}
		return lines
	})
}

// footer shows a job's progress, a notice, or else the keys that are of most use now.
type footer struct {
	row         canvas.Area
	hints       []dialog.Hint // that left and right were made of
	left, right view.Line
}

// fit has as many of some hints as there is room for, and always the others.
func (f *footer) fit(keys keyTable, some, always []dialog.Hint, row canvas.Area) {
	hints := slices.Concat(some, always)
	if row == f.row && slices.Equal(hints, f.hints) {
		return
	}
	render := func(hints []dialog.Hint, width int) view.Line {
		var bindings []key.Binding
		for _, hint := range hints {
			label, text := keys.keysOf(hint.Action), words.Say(hint.Message)
			if width -= row.Width(label+text) + 3; width >= 0 {
				bindings = append(bindings, described(label, text))
			}
		}
		return helpLines(newHelp().ShortHelpView(bindings))[0]
	}
	f.row, f.hints, f.right = row, hints, render(always, row.W)
	f.left = render(some, row.W-row.Width(f.right.String()))
}

func (f *footer) draw(s *stage.Stage) {
	f.row.Clear()
	switch ticks, frames := s.Job.Ticks(), spinner.MiniDot.Frames; {
	case ticks > 0:
		x := f.row.Text(0, 0, frames[ticks%len(frames)], view.Accent.Bold())
		text := words.Count("notice.working", s.Run().Trace.Len())
		if s.Over() { // the work is not more steps
			text = words.Say("notice.busy")
		}
		f.row.Text(x+1, 0, text, view.PlainText)
	case s.Notice != "":
		f.row.Text(0, 0, s.Notice, view.Warning.Plain())
	default:
		f.left.Draw(f.row, 0)
		f.right.Draw(f.row, f.row.W-f.row.Width(f.right.String()))
	}
}
