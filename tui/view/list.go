package view

import (
	"cmp"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

// list is what a pane holds at one step.
type list struct {
	id           PaneID
	title, short string // short, if set, is for a title that stands beside the items
	count        int
	items        func(from, to int) []item // only what is visible is ever asked for
	tail         bool                      // its end is what shows, not its head
	pinned       int                       // 1 more than the index of an item of a tail that stays in view
	markWidth    int                       // of a column for marks, if texts are to line up
	empty        string                    // said when it has no items
	stale        bool                      // it is of an earlier step
}

const arrivalFlag = '+'

type item struct {
	flag    rune // arrivalFlag, and so on
	joint   rune // sets it apart from the item before it in a row
	arrived bool
	hidden  bool // it is still on its way here
	task    model.TaskID
	mark    Piece
	text    string
	style   canvas.Style
	asides  []Line // for the right edge: the first that fits
	vital   bool   // the last aside is worth cutting the text for
}

func (l *Layout) list(id PaneID) (items list) {
	switch id.Kind {
	case Stack:
		items = l.columns.at(id.column()).stack()
	case Queue:
		items = l.columns.at(id.column()).queue(id.Queue)
	case Console:
		items = l.columns.side(id.Side).console()
	case Variables:
		items = l.columns.side(l.stage.Side).variables(l.state.Frame)
	case Promises:
		items = l.columns.side(l.stage.Side).promises()
	}
	items.id = id
	if all := items.items; l.state.Flight > 0 && items.count > 0 && id.Kind != Console {
		items.items = func(from, to int) []item {
			some := all(from, to)
			for n := range some {
				some[n].hidden = some[n].arrived
			}
			return some
		}
	}
	return items
}

func (l list) shortTitle() string { return cmp.Or(l.short, l.title) }

func (l list) countedTitle() string {
	if l.count == 0 || l.id.Kind != Queue {
		return l.title
	}
	return l.title + " · " + words.Of(words.N(l.count))
}

// choiceIn gives what is chosen in a list. The one in focus always has a choice, unless it is empty.
func (l *Layout) choiceIn(items list) Choice {
	switch choice := l.state.Choice; {
	case l.state.Focus != items.id || items.count == 0:
		return Choice{}
	case choice.Made:
		choice.Index = min(choice.Index, items.count-1)
		return choice
	case items.tail:
		return Choice{Made: true, Index: items.count - 1, Top: items.count}
	}
	return Choice{Made: true}
}

// slot is the place of one item.
type slot struct {
	item
	index int
	area  canvas.Area
	form  form
}

type form uint8

const (
	inFull   form = iota
	inBrief       // without its aside, among others in a row
	markOnly      // if it has one
)

// placement is the visible part of a list.
type placement struct {
	slots         []slot
	before, after int         // items that are out of view
	more          canvas.Area // where those after are counted
	chosen        Choice
}

func (l list) place(p *Pane, chosen Choice) (shown placement) {
	body := p.Body
	switch {
	case l.count == 0 || body.H == 0:
	case l.tail && !chosen.Made && l.count > body.H && body.H <= 3 && p.label.Y == body.Y && l.pinned == 0:
		shown = l.placeRunOn(body)
	case l.tail && !chosen.Made:
		shown = l.placeTail(body)
	default:
		shown = l.placeHead(body, KeepInView(chosen.Top, chosen.Index, body.H, l.count))
	}
	shown.chosen = chosen
	return shown
}

// placeHead gives each item a row, from first on. The last row holds as many of the rest as it can.
func (l list) placeHead(body canvas.Area, first int) placement {
	const mostInARow = 16
	shown, items := placement{before: first}, l.items(first, min(first+body.H+mostInARow, l.count))
	rows := len(items)
	if l.count-first > body.H {
		rows = body.H - 1
	}
	for y, it := range items[:rows] {
		shown.slots = append(shown.slots, slot{it, first + y, body.Row(y), inFull})
	}
	rest, row := items[rows:], body.Row(rows)
	if len(rest) == 0 {
		return shown
	}
	left := l.count - first - rows
	slots := runOn(row, rest, first+rows, inBrief)
	if len(slots) < left {
		slots = runOn(row, rest, first+rows, markOnly)
		if next := runOn(row, rest[:1], first+rows, inBrief); len(slots) == left { // the front may have room for its words
			others := row.Sub(next[0].area.W+1, 0, row.W, 1)
			if next = append(next, runOn(others, rest[1:], first+rows+1, markOnly)...); len(next) == left && others.W > 2*len(rest[1].mark.Text) {
				slots = next
			}
		}
	}
	if len(slots) < left {
		room := row.W - row.Width(moreText(left)) - 1
		slots = runOn(row.Sub(0, 0, room, 1), rest, first+rows, markOnly)
		last := slots[len(slots)-1].area
		shown.more = row.Sub(last.X+last.W-row.X+1, 0, row.W, 1)
	}
	shown.slots, shown.after = append(shown.slots, slots...), left-len(slots)
	return shown
}

func moreText(count int) string { return words.Count("screen.more", count) }

// runOn places as many items as fit one after another. One that starts a row always does.
func runOn(area canvas.Area, items []item, first int, f form) (slots []slot) {
	x, y := 0, 0
	for n, it := range items {
		width := 1 + area.Width(it.name(f).String())
		if x > 0 && it.flag != 0 && f == markOnly && slots[n-1].mark.Text != "" {
			x++ // or its flag would read as a plus between two numbers
		}
		if x > 0 && x+width > area.W {
			x, y = 0, y+1
		}
		if y >= area.H {
			break
		}
		if x > 0 && it.flag == 0 && (it.mark.Text == "" || it.joint != 0) {
			it.flag = cmp.Or(it.joint, '·')
		}
		slots = append(slots, slot{it, first + n, area.Sub(x, y, width, 1), f})
		if x += width; f == inBrief || it.mark.Text == "" {
			x++
		}
	}
	return slots
}

// placeRunOn shows as much of a list's end as fits with several items to a row.
func (l list) placeRunOn(body canvas.Area) placement {
	const most = 24
	first := max(0, l.count-most)
	for items := l.items(first, l.count); ; items, first = items[1:], first+1 {
		if slots := runOn(body, items, first, inBrief); len(slots) == len(items) {
			return placement{slots: slots, before: first}
		}
	}
}

// placeTail shows the end of a list, with a few rows for an item that needs them.
func (l list) placeTail(body canvas.Area) placement {
	const mostRowsOfOne = 3
	first, text := max(0, l.count-body.H), body.Sub(1+l.markWidth, 0, body.W, 1)
	height := func(it item) int {
		if text.Width(it.text) <= text.W {
			return 1
		}
		return min(len(text.Wrap(plain.Line(it.text, mostRowsOfOne*text.W+1))), mostRowsOfOne, body.H)
	}
	var slots []slot
	total := 0
	for n, it := range l.items(first, l.count) {
		slots, total = append(slots, slot{item: it, index: first + n}), total+height(it)
	}
	dropFirst := func() { slots, total = slots[1:], total-height(slots[0].item) }
	for total > body.H {
		dropFirst()
	}
	if pin := l.pinned - 1; pin >= 0 && pin < slots[0].index {
		pinned := slot{item: l.items(pin, pin+1)[0], index: pin}
		for total += height(pinned.item); total > body.H; {
			dropFirst()
		}
		slots = append([]slot{pinned}, slots...)
	}
	y := 0
	for n := range slots {
		slots[n].area = body.Sub(0, y, body.W, height(slots[n].item))
		y += slots[n].area.H
	}
	return placement{slots: slots, before: l.count - len(slots)}
}

func (p placement) hiddenAbove() string {
	if p.before == 0 {
		return ""
	}
	return words.Count("screen.above", p.before)
}

func (p placement) draw(body canvas.Area, l list) {
	if l.count == 0 {
		body.Inset(1, 0).Paragraph(0, l.empty, Dim.Plain())
	}
	for _, s := range p.slots {
		if s.hidden {
			continue
		}
		s.draw(l.markWidth)
		if p.chosen.Made && p.chosen.Index == s.index {
			s.area.Tint(SelectedTint, 0)
		} else if s.arrived {
			s.area.Tint(arrivalTint, 0)
		}
	}
	if p.after > 0 {
		p.more.Text(0, 0, moreText(p.after), Dim.Plain())
	}
	if l.stale {
		body.Fade(Faint)
	}
}

func (it item) name(f form) Line {
	switch {
	case it.mark.Text == "":
		return Line{{it.text, it.style}}
	case f == markOnly:
		return Line{it.mark}
	}
	return Line{it.mark, {" ", PlainText}, {Bounded(it.text), it.style}}
}

func (s slot) draw(markWidth int) {
	const gap, leastText = 2, 12
	if s.flag != 0 {
		s.area.Set(0, 0, s.flag, canvas.Style{Fore: cmp.Or(s.style.Fore, s.mark.Style.Fore), Attr: canvas.Bold})
	}
	area := s.area.Sub(1, 0, s.area.W, s.area.H)
	if s.form != inFull {
		s.name(s.form).Draw(area, 0)
		return
	}
	if x := area.Text(0, 0, s.mark.Text, s.mark.Style); x > 0 || markWidth > 0 {
		area = area.Sub(max(x+1, markWidth), 0, area.W, area.H)
	}
	if area.H > 1 {
		area.Paragraph(0, s.text, s.style)
		return
	}
	for n, aside := range s.asides {
		room := area.W - 1 - area.Width(aside.String()) - gap
		if s.vital && n == len(s.asides)-1 && area.W >= 2*leastText {
			room = max(room, min(area.Width(s.text), area.W/2))
		}
		if room >= area.Width(s.text) || s.vital && n == len(s.asides)-1 && room >= leastText {
			aside.Draw(area, room+gap)
			area = area.Sub(0, 0, room+1, 1)
			break
		}
	}
	area.Text(0, 0, s.text, s.style)
}
