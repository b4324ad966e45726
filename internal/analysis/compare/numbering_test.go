package compare

import (
	"testing"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

func TestBothSidesShowOneNumberForOneCallback(t *testing.T) {
	for _, preset := range presets.All() {
		p := recordPair(t, preset.Runtimes[0], "node10", preset.Name)
		a, b, numbering := p.traces[0], p.traces[1], p.Numbering(1)
		made := map[model.Mark]model.Task{}
		for id := a.TaskCount(); id > 0; id-- {
			made[a.Task(model.TaskID(id)).Mark] = a.Task(model.TaskID(id))
		}
		shown := map[model.Mark]model.Mark{}
		for id := range b.TaskCount() {
			task := b.Task(model.TaskID(id + 1))
			number := numbering.Of(task.Mark)
			earlier, seen := shown[number]
			if seen && earlier != task.Mark {
				t.Errorf("%s: #%d and #%d are both shown as #%d", preset.Name, earlier, task.Mark, number)
			}
			if same, used := made[number]; !seen && used && number != model.MainScript && same.At != task.At {
				t.Errorf("%s: #%d is %+v on one side and %+v on the other", preset.Name, number, same.Label, task.Label)
			}
			shown[number] = task.Mark
		}
	}
}

func TestCallbacksMadeInAnotherOrderKeepTheirNumbers(t *testing.T) {
	p := recordPair(t, "node", "node10", `setTimeout(() => Promise.resolve().then(() => setImmediate(() => {})))
setTimeout(() => setImmediate(() => {}))`)
	// Node 10 runs the second timer, and so sets its immediate, before the then.
	if numbering := p.Numbering(1); numbering.Of(3) != 3 || numbering.Of(4) != 5 || numbering.Of(5) != 4 {
		t.Errorf("#3 to #5 are shown as %d, %d and %d", numbering.Of(3), numbering.Of(4), numbering.Of(5))
	}
}
