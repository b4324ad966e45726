package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/model"
)

// copiedSteps keeps a copy within what terminals accept for the clipboard.
const copiedSteps = 400

// copyMarkdown asks the terminal to put the run's table of steps on the clipboard.
func (a *app) copyMarkdown() {
	r := a.run()
	a.startJob(func(ctx context.Context) report {
		r.recordUpTo(ctx, copiedSteps, timeBudget)
		var table strings.Builder
		if err := export.Write(&table, r.trace, export.Markdown, copiedSteps); err != nil {
			return func() { a.notice = err.Error() }
		}
		steps := model.Count(min(r.trace.Len(), copiedSteps)) + " steps"
		if r.trace.Len() > copiedSteps || !r.over() {
			steps = "the first " + steps
		}
		return func() {
			a.command(tea.SetClipboard(table.String()))
			a.notice = "Asked the terminal to copy " + steps + " as Markdown."
		}
	})
}
