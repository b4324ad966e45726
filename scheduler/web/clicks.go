package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

const (
	// clickPause is how long a page has been quiet when a comment's click comes.
	clickPause = 200 * time.Millisecond
	// clickPatience is how long a comment's click waits for a page that never goes quiet.
	clickPatience = 15 * time.Second
	// mostClickable bounds the list of elements that the screen offers.
	mostClickable = 200
)

var (
	rulePress  = model.NewRule("browser.mouse-down")
	ruleClick  = model.NewRule("browser.click")
	rulePerson = model.NewRule("browser.person-clicks")
)

// clicks are the real clicks still to come, and the elements that listen for one.
type clicks struct {
	loop     *loop.Thread
	profile  *profile
	tasks    *taskQueue
	document *document

	planned []click
	due     loop.Moment // of the first of them, if the page is not quiet sooner
	pressed bool
	// listening holds the line of each element's first listener. unlisted are those not yet offered to the screen.
	listening map[dom.ID]model.Span
	unlisted  []clickable
}

type clickable struct {
	element  dom.ID
	selector string
}

type click struct {
	loop.Click
	comment model.Span // zero for a click from the input
}

// install lets the library tell of listeners, and lists the clicks of `click: SELECTOR` comments, and then those of the input.
func (c *clicks) install() {
	c.loop.Host.Action("listenedForClick", func(call engine.Call) {
		c.listenedForClick(dom.ID(call.Arg(1).Int()), placeOfListener(c.loop, call.Arg(0)))
	})
	number := int32(0)
	for line := range strings.Lines(c.loop.Input.Program.Text) {
		number++
		before, selector, found := strings.Cut(line, " click: ")
		if found && (strings.HasSuffix(before, "//") || strings.HasSuffix(before, "<!--")) {
			selector, _, _ = strings.Cut(selector, "-->")
			c.planned = append(c.planned, click{
				loop.Click{Selector: strings.TrimSpace(selector)}, model.Span{Line: number},
			})
		}
	}
	for _, made := range c.loop.Input.Clicks {
		c.planned = append(c.planned, click{Click: made})
	}
	c.awaitClick()
}

// awaitClick sets the latest time of the next click.
func (c *clicks) awaitClick() {
	now := c.loop.Clock.Now()
	if len(c.planned) == 0 {
		return
	}
	c.due = now.Add(clickPatience)
	if first := c.planned[0]; first.comment.Line == 0 {
		c.due = now.Add(max(0, first.At-now.At))
	}
}

// next gives when the next click comes, if one is planned and none is under way.
func (c *clicks) next(quiet bool) (at loop.Moment, pending bool) {
	if len(c.planned) == 0 || c.pressed {
		return at, false
	}
	if soon := c.loop.Clock.Now().Add(clickPause); quiet && soon.At < c.due.At {
		c.due = soon
	}
	return c.due, true
}

// queueIfDue queues the two tasks of a click whose time has come.
func (c *clicks) queueIfDue() {
	if due, pending := c.next(false); !pending || c.loop.Clock.Now().At < due.At {
		return
	}
	planned := c.planned[0]
	c.planned = c.planned[1:]
	found, _ := c.document.tree().Query(dom.Root, planned.Selector, false)
	if len(found) == 0 {
		if planned.comment.Line == 0 {
			c.loop.Hint(model.NewFact("browser.advice.click-gone"))
		} else {
			c.loop.Hint(model.NewFact("browser.advice.nothing-to-click", model.Text(planned.Selector)))
		}
		c.awaitClick()
		return
	}
	target := found[0]
	c.pressed = true
	release := c.mouseTask("click", "release", ruleClick, target, planned, func() {
		c.pressed = false
		c.awaitClick()
	})
	c.loop.Steps.Event(rulePerson, model.NewFact("browser.click", model.Text(c.document.tree().Label(target))))
	c.tasks.queue(c.mouseTask("mouse down", "press", rulePress, target, planned, func() {}))
	c.tasks.expect(release, c.loop.Clock.Expect(c.loop.Clock.Now().Add(c.profile.pressLength), loop.Range{Late: 1}, func() model.Fact {
		return model.NewFact("browser.cause.mouse-up")
	}))
}

// mouseTask makes a task that calls one of the library's functions for a real click.
func (c *clicks) mouseTask(name, function string, rule model.Rule, target dom.ID, planned click, then func()) *task {
	t := c.tasks.ownTask(name, rule, func() {
		c.loop.Library.Require("activation").Method(function, nodeValue(target))
		then()
	})
	t.priority, t.Callback = inputPriority, c.document.tree().Name(target)
	var listener model.Span
	for element := target; listener.Line == 0 && element != dom.None; element = c.document.tree().Parent(element) {
		listener = c.listening[element]
	}
	t.At, t.Prompt = cmp.Or(planned.comment, listener), c.loop.Steps.ListenerPrompt(listener)
	return t
}

// listenedForClick is told of each listener for one of the events of a click.
func (c *clicks) listenedForClick(element dom.ID, at model.Span) {
	if _, known := c.listening[element]; known || len(c.listening) >= mostClickable {
		return
	}
	if c.listening == nil {
		c.listening = map[dom.ID]model.Span{}
	}
	c.listening[element] = at
	c.loop.Steps.NoteListener(at)
	offer := clickable{element, "body"} // which reaches the document and the window too
	if element != dom.Root {
		offer.selector = c.document.tree().Mark(element, len(c.listening))
	}
	if c.loop.Steps.Recording() {
		c.unlisted = append(c.unlisted, offer)
	}
}

// listClickable offers the screen those elements with listeners that are now in the document.
func (c *clicks) listClickable() {
	c.unlisted = slices.DeleteFunc(c.unlisted, func(offer clickable) bool {
		switch tree := c.document.tree(); {
		case offer.element == dom.Root:
			c.loop.Steps.Clickable(offer.selector, model.NewFact("label.page"))
		case tree.Contains(dom.Root, offer.element):
			c.loop.Steps.Clickable(offer.selector, model.Text(tree.Label(offer.element)).Fact())
		default:
			return false
		}
		return true
	})
}
