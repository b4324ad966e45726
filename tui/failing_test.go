package tui

import (
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
)

const sleepsForARead = `let text = 'none'
require('fs').stat('.', () => {
  text = 'read'
})
setTimeout(() => {
  console.log(text)
}, 20)`

func TestDelayedOrderStandsBesideTheUsualOne(t *testing.T) {
	options := optionsFor(t, "node", sleepsForARead)
	options.Input.Choices, _ = orders.Parse("d0.21ms")
	start(t, 80, 24, options).want("beside the usual order").press("O").
		want("A order d0.21ms", "B usual order", "for stat. A The race is decided here: stat (line 2) took 21 ms longer than usual.").
		lack("they part").lack("different ways").press("d").want("here the two runs go different ways").
		press("G").wantConsole(0, "none").wantConsole(1, "read")
}

func TestVariableLeadsToItsLastChange(t *testing.T) {
	s := show(t, 120, 40, "node", sleepsForARead).press(". v")
	s.await("text = 'read'")
	s.click(s.locate("captured")).want("last change").press("w").want("This step last changed text.")
	if line := s.app.stage.Step(0).At.Line; line != 3 {
		t.Errorf("went to line %d", line)
	}
}
