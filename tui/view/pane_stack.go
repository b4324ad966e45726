package view

import (
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// stack lists the calls, innermost first. The outermost has the mark of the running callback.
func (s side) stack() list {
	running := s.running()
	return list{title: words.Say("screen.stack"), count: s.step.Depth, items: func(from, to int) (items []item) {
		for n, frame := range s.trace.Stack(max(0, s.step.Index), to)[from:] {
			it := item{joint: '‹', text: words.FrameName(running, frame), asides: []Line{{{s.where(frame.At), Dim.Plain()}}}}
			if from+n == 0 {
				it.style = BoldText
			}
			if from+n == s.step.Depth-1 {
				it.task, it.mark = running.ID, s.mark(running.Mark)
				if it.arrived = s.step.Kind == model.KindStart && s.step.Index > 0 && s.takesStep(); it.arrived {
					it.flag = arrivalFlag
				}
			}
			items = append(items, it)
		}
		return items
	}}
}
