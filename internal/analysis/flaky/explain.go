package flaky

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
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
		finding.Why = []model.Fact{words.Join(model.NewFact("test.sentence", orders.Cause(found.Causes)), firstSwap(f.usual, found.run))}
	}
	for nth, delay := range found.choices {
		if delay.Delay != model.NoDelay {
			finding.Why = append(finding.Why, f.explainDelay(found, nth))
		}
	}
	return finding
}

// explainDelay says what was slow, and what overtook it.
func (f *file) explainDelay(found *fault, nth int) model.Fact {
	delay := found.choices[nth]
	op := found.Operations[delay.Point]
	slow := name(op.Label)
	if delay.Delay == model.LateNews {
		slow = model.NewFact("test.news-of", slow)
	}
	took := model.NewFact("test.took-a-little", slow)
	if whole := (op.Done - op.Start).Truncate(time.Millisecond); delay.Delay == model.Midway {
		took = model.NewFact("test.took-midway", slow, model.Duration(delay.Length()))
	} else if delay.Option > millisecond {
		took = model.NewFact("test.took", slow, model.Duration(whole))
	}
	switch pivot, exists := f.pivot(found, nth); {
	case !exists:
		choices := slices.Clone(found.choices)
		choices[nth].Option = max(1, delay.Option-millisecond)
		passing := cmp.Or(f.try(f.ctx, choices), found.run)
		return words.Join(model.NewFact("test.sentence", took), firstSwap(passing, found.run))
	case pivot.At == op.At && pivot.Name == op.Name:
		return model.NewFact("test.overtaken-by-another", took)
	default:
		return model.NewFact("test.overtaken", took, name(pivot))
	}
}

// firstSwap names the callbacks at the first place where two runs part, if they do.
func firstSwap(passing, failing *run) model.Fact {
	a, _ := passing.identities()
	b, _ := failing.identities()
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return model.NewFact("test.swapped", name(failing.Callbacks[i].Label), name(passing.Callbacks[i].Label))
		}
	}
	return model.Fact{}
}

// name reads "the writeFile on line 12".
func name(l model.Label) model.Fact {
	what := model.NewFact("test.the", model.Term(l.Name))
	if event, isSocket := strings.CutPrefix(l.Name, "socket "); event == "connect" {
		what = model.NewFact("test.connection")
	} else if isSocket {
		what = model.NewFact("test.socket-event", model.Text(event))
	} else if l.Name == "server connection" {
		what = model.NewFact("test.accepted")
	} else if l.IsTimer() {
		what = model.NewFact("test.timer")
	}
	if l.At.Line == 0 {
		return what
	}
	return model.NewFact("test.on-line", what, model.Place{Line: l.At.Line, File: l.FileName})
}
