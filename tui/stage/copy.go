package stage

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/tui/work"
)

// copiedSteps keeps a copy within what terminals accept for the clipboard.
const copiedSteps = 400

// CopyMarkdown asks the terminal to put the run's table of steps on the clipboard. A terminal does
// not say whether it did.
func (s *Stage) CopyMarkdown() {
	r := s.Run()
	s.Start(func(ctx context.Context) work.Report {
		r.recordUpTo(ctx, copiedSteps, timeBudget)
		var table strings.Builder
		if err := export.Write(&table, r.Trace, export.Markdown, copiedSteps); err != nil {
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
