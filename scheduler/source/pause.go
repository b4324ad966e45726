package source

import (
	"strings"

	"github.com/evtui/evtui/model"
)

// LoopClosingAt returns the head of the for await whose iterator is being closed at a line and column
// of Probed, or the zero Span.
func (u *Unit) LoopClosingAt(line, col int) model.Span {
	if l, found := u.loopClosingAt(line, col); found {
		return u.loopHead(l)
	}
	return model.Span{}
}

// LoopTurningAt returns the head of the for await that waits for its next item, given the last place
// in its code that the engine knows.
func (u *Unit) LoopTurningAt(line, col int) model.Span {
	o := u.outline
	at := o.tokenAt(u.plainOffset(line, col))
	inner, isAfterInner := u.loopClosingAt(line, col)
	if isAfterInner {
		at = inner.last
	}
	for _, l := range o.asyncLoops { // inner loops come first
		if l.first <= at && at <= l.last && (!isAfterInner || l != inner) {
			return u.loopHead(l)
		}
	}
	return model.Span{}
}

func (u *Unit) loopClosingAt(line, col int) (asyncLoop, bool) {
	r := u.rewritten()
	offset := r.lines.offset(line, col)
	inserted := r.text[strings.LastIndex(r.text[:offset], insertOpen)+1 : offset]
	if strings.Contains(inserted, insertClose) || !strings.Contains(inserted, ".close(") {
		return asyncLoop{}, false
	}
	for _, l := range u.outline.asyncLoops {
		if int(u.outline.at(l.last).end) == r.original(offset) {
			return l, true
		}
	}
	return asyncLoop{}, false
}

func (u *Unit) loopHead(l asyncLoop) model.Span { return u.span(l.first, l.first) }
