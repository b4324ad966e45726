package tui

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
	"github.com/evtui/evtui/tui/view"
)

// showLine chooses a line of a file, counted from 0, in the source pane.
func (p *panes) showLine(file model.FileID, line int) {
	p.focusOn(view.PaneID{}, view.Choice{Made: true, Index: line, Top: line - 2, File: file})
}

// openFiles lists the files that the run has loaded, the person's own first.
func (p *panes) openFiles() {
	trace := p.stage.Run().Trace
	var own, packages []dialog.Entry
	for _, id := range trace.FileIDs() {
		file := trace.File(id)
		entry := dialog.Entry{Title: file.Name, Name: file.Name, Source: file.Text, Open: func() { p.showLine(id, 0) }}
		if file.Library {
			entry.Chapter = words.Say("dialog.packages")
			packages = append(packages, entry)
		} else {
			entry.Chapter = words.Say("dialog.your-files")
			own = append(own, entry)
		}
	}
	p.screens.OpenPicker(words.Say("dialog.files"), append(own, packages...), trace.File(p.layout.Spot().File).Name)
}

func (p *panes) askForSearch() {
	p.screens.OpenPrompt(words.Say("dialog.search"), "", func(text string) {
		p.Query = text
		p.search(model.Forward)
	})
}

// search looks in the output and steps, and then in the source. With a line chosen there, the source goes first.
func (p *panes) search(direction int) {
	inSource := func() bool { return p.searchSource(direction) }
	switch {
	case p.Query == "":
		p.askForSearch()
	case p.Focus.Kind == view.Source && (p.Choice.Made || p.Zoom) && inSource():
	default:
		p.stage.Search(p.Query, direction, inSource)
	}
}

// searchSource chooses the next line that has the query, going on through the other files and round.
func (p *panes) searchSource(direction int) bool {
	ids, spot, query := p.stage.Run().Trace.FileIDs(), p.layout.Spot(), strings.ToLower(p.Query)
	current := max(slices.Index(ids, spot.File), 0)
	for turn := 0; turn <= len(ids) && len(ids) > 0; turn++ {
		id := ids[(current+direction*turn+len(ids))%len(ids)]
		lines, n := p.Sources.File(p.stage, id).Lines, 0
		if turn == 0 {
			n = int(spot.Line) - 1 + direction
		} else if direction == model.Backward {
			n = len(lines) - 1
		}
		for ; n >= 0 && n < len(lines); n += direction {
			if strings.Contains(strings.ToLower(lines[n]), query) {
				p.showLine(id, n)
				return true
			}
		}
	}
	return false
}
