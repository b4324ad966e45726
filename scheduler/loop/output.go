package loop

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Write prints the program's text, line breaks included, to stdout or stderr.
func (t *Thread) Write(stream model.Stream, text string) {
	if t.Relay != nil {
		t.Relay(stream, text)
	} else {
		t.WriteDirectly(stream, text)
	}
}

// WriteDirectly is Write for what goes straight to a descriptor, even from a Worker.
func (t *Thread) WriteDirectly(stream model.Stream, text string) {
	t.Agent.Sync()
	t.Limiter.poll()
	t.refuseOwnWords(stream, text)
	t.Limiter.countOutput(text)
	t.Clock.spins = 0
	t.Steps.effect()
	if t.OnPrint != nil {
		t.OnPrint(stream)
	}
	if t.Steps.Recording() {
		t.run.config.Recorder.Write(stream, text)
	}
	if write := t.run.config.Print; write != nil {
		write(stream, text)
	}
}

// refuseOwnWords stops a run that is about to print an error's message in other words than the real runtime's.
func (t *Thread) refuseOwnWords(stream model.Stream, text string) {
	if before, _, found := strings.Cut(text, engine.OwnWords); found && stream == model.Stdout {
		line := strconv.Quote(before[strings.LastIndexByte(before, '\n')+1:])
		t.NotModelled(model.NewFact("end.lacks.wording", model.Text(line)))
	}
}

// Hint shows a one-line remark of evtui's own, once.
func (t *Thread) Hint(hint model.Fact) {
	const most = 20
	r := t.run
	isSame := func(old model.Fact) bool { return old.ID == hint.ID && reflect.DeepEqual(old.Args, hint.Args) }
	if len(r.hints) >= most || slices.ContainsFunc(r.hints, isSame) {
		return
	}
	r.hints = append(r.hints, hint)
	if t.Steps.Recording() {
		t.Steps.effect()
		r.config.Recorder.AddHint(hint)
	}
	if r.config.Hint != nil {
		r.config.Hint(hint)
	}
}
