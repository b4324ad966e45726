package flaky

import (
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/model"
)

// explain tells a fault for a person.
func (f *file) explain(found *fault) *Finding {
	finding := &Finding{Choices: found.choices, Test: found.name, Problem: found.problem}
	if found.problem.IsZero() {
		finding.Error = found.Message
	}
	if at := found.At; at.Line != 0 {
		source := f.in.Program.File(at.File)
		line, _ := source.Line(at.Line)
		finding.Place, finding.Line = model.Place{Line: at.Line, File: source.Name}, strings.TrimSpace(line)
	}
	if len(found.choices) > 0 && found.choices[0].Delay == model.NoDelay {
		finding.Why = append(finding.Why, model.NewFact("test.when", orders.Cause(found.Causes)))
		if swap, ok := firstSwap(f.usual, found.run); ok {
			finding.Why = append(finding.Why, swap)
		}
	}
	for _, delay := range found.choices {
		if delay.Delay != model.NoDelay && delay.Point < len(found.Operations) {
			finding.Why = append(finding.Why, found.explainDelay(delay))
		}
	}
	return finding
}

// explainDelay says what was slow, and names the last thing that overtook it and bears on it.
func (r *run) explainDelay(delay model.Choice) model.Fact {
	op := r.Operations[delay.Point]
	slow := name(op.Label)
	if delay.Delay == model.LateNews {
		slow = model.NewFact("test.news-of", slow)
	}
	all := r.overtakers(delay, subject{heard: op.Due, matters: true})
	took := op.Done - op.Start - time.Millisecond // since a millisecond less would not do
	if len(all) == 0 || op.Done-all[len(all)-1].at > 2*time.Millisecond && !slices.ContainsFunc(all, func(o overtaker) bool { return o.bears }) {
		return model.NewFact("test.slow", slow, wholeMilliseconds(took))
	}
	last := all[len(all)-1]
	for _, o := range all {
		if o.sharesFile || o.bears && !last.sharesFile || !last.bears {
			last = o
		}
	}
	if took = max(took, last.at-op.Start); took < time.Millisecond {
		return model.NewFact("test.a-little-slow", slow, name(last.Label))
	}
	return model.NewFact("test.slow-and-overtaken", slow, wholeMilliseconds(took), name(last.Label))
}

func wholeMilliseconds(d time.Duration) model.Duration {
	return model.Duration(d.Truncate(time.Millisecond))
}

// firstSwap names the callbacks at the first place where two runs part.
func firstSwap(usual, other *run) (model.Fact, bool) {
	a, _ := usual.identities()
	b, _ := other.identities()
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return model.NewFact("test.swapped", name(other.Callbacks[i].Label), name(usual.Callbacks[i].Label)), true
		}
	}
	return model.Fact{}, false
}

// name reads "the writeFile on line 12".
func name(l model.Label) model.Fact {
	what := model.NewFact("test.the", model.Term(l.Name))
	if event, isSocket := strings.CutPrefix(l.Name, "socket "); isSocket {
		what = model.NewFact("test.socket-event", model.Text(event))
	} else if l.IsTimer() {
		what = model.NewFact("test.timer")
	}
	if l.At.Line == 0 {
		return what
	}
	return model.NewFact("test.on-line", what, model.Place{Line: l.At.Line, File: l.FileName})
}
