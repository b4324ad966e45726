package loop

import (
	"fmt"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// Write prints the program's text, line breaks included, to stdout or stderr.
func (l *Loop) Write(stream model.Stream, text string) {
	l.poll()
	l.refuseOwnWords(stream, text)
	l.countOutput(text)
	l.clock.spins = 0
	l.effect()
	if l.OnPrint != nil {
		l.OnPrint(stream)
	}
	l.print(stream, text)
}

// Hint shows a one-line remark of evtui's own, once.
func (l *Loop) Hint(hint any) {
	text := worded(hint)
	const most = 20
	if l.usage.hints[text] || len(l.usage.hints) >= most {
		return
	}
	if l.usage.hints == nil {
		l.usage.hints = map[string]bool{}
	}
	l.usage.hints[text] = true
	l.effect()
	l.print(model.Hint, text+"\n")
}

// Clickable tells the screen of an element that has a listener.
func (l *Loop) Clickable(selector, label string) {
	if l.Recording() {
		l.config.Recorder.AddClickable(selector, label)
	}
}

func (l *Loop) print(stream model.Stream, text string) {
	if l.Recording() {
		l.config.Recorder.Write(stream, text)
	}
	if l.config.Print != nil {
		l.config.Print(stream, text)
	}
}

// refuseOwnWords stops a run that is about to print an error's message in other words than the real runtime's.
func (l *Loop) refuseOwnWords(stream model.Stream, text string) {
	if before, _, found := strings.Cut(text, engine.OwnWords); found && stream == model.Stdout {
		l.NotModelled(fmt.Sprintf("its own wording for the error in %q", before[strings.LastIndexByte(before, '\n')+1:]))
	}
}
