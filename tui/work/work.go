// Package work runs whatever takes time off the screen's goroutine, as Bubble Tea commands.
package work

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
)

// A Report is the message that work ends with. Update calls it, so unlike the work itself it may
// touch the screen's state.
type Report func()

// Pool collects the commands that one Update gives rise to.
type Pool struct {
	// Inline is for a stage that has no screen: Do then does the work before it returns.
	Inline bool

	commands []tea.Cmd
	working  int
}

// Command adds a command.
func (p *Pool) Command(cmd tea.Cmd) { p.commands = append(p.commands, cmd) }

// Take hands the commands over, for Update to return.
func (p *Pool) Take() tea.Cmd {
	commands := p.commands
	p.commands = nil
	return tea.Batch(commands...)
}

// Idle reports whether all work has reported back.
func (p *Pool) Idle() bool { return p.working == 0 }

// Do does something in the background. Its report may be nil.
func (p *Pool) Do(do func() Report) {
	p.working++
	work := func() Report {
		finish := do()
		return func() {
			p.working--
			if finish != nil {
				finish()
			}
		}
	}
	if p.Inline {
		work()()
	} else {
		p.Command(func() tea.Msg { return work() })
	}
}

// After calls then once some time has passed, unless ctx is done first.
func (p *Pool) After(ctx context.Context, wait time.Duration, then Report) {
	p.Command(func() tea.Msg {
		select {
		case <-time.After(wait):
			return Report(func() {
				if ctx.Err() == nil {
					then()
				}
			})
		case <-ctx.Done():
			return nil
		}
	})
}
