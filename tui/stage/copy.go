package stage

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/work"
)

// copiedSteps keeps a copy within what terminals accept for the clipboard.
const copiedSteps = 400

// CopyMarkdown asks the terminal to put the source and the table of steps on the clipboard. A terminal does
// not say whether it did.
func (s *Stage) CopyMarkdown() {
	runs, r := s.Runs, s.Sides[0]
	s.Start(func(ctx context.Context) work.Report {
		runs.recordPast(ctx, Position{}, copiedSteps, timeBudget)
		var traces []*model.Trace
		for _, side := range runs.Sides {
			traces = append(traces, side.Trace)
		}
		var table strings.Builder
		if err := export.WriteMarkdown(&table, saved.Hider(r.Input.Program.Path, traces...), copiedSteps, traces...); err != nil {
			return func() { s.Notice = err.Error() }
		}
		notice := "notice.copy"
		if r.Trace.Len() > copiedSteps || !r.Over() {
			notice = "notice.copy-start"
		}
		return func() {
			s.pool.Command(tea.SetClipboard(table.String()))
			s.Notice = words.Count(notice, min(r.Trace.Len(), copiedSteps))
		}
	})
}
