package words

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/message/catalog"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/model"
)

// writer builds one sentence. The catalogue picks each pattern, and the writer fills it in, so that
// it knows where each mark lands.
type writer struct {
	catalogue *catalogue
	lookup    *catalog.Context
	picker    picker
	fixed     map[string][]piece // the patterns met so far that have no plural forms
	numbering Numbering
	text      []byte
	marks     []Mention
	capital   bool // the next word of ours starts with one
}

// picker is the catalog.Renderer that hears which pattern fits some arguments.
type picker struct {
	quantity int
	pattern  string
	plural   bool
}

func (p *picker) Render(pattern string) { p.pattern = pattern }

func (p *picker) Arg(int) any {
	p.plural = true
	return p.quantity
}

func newWriter(numbering Numbering) *writer {
	c := current()
	w, reused := c.writers.Get().(*writer)
	if !reused {
		w = &writer{catalogue: c, fixed: map[string][]piece{}}
		w.lookup = c.messages.Context(c.tag, &w.picker)
	}
	w.numbering, w.text, w.marks, w.capital = numbering, w.text[:0], w.marks[:0], false
	return w
}

func (w *writer) release() {
	w.numbering = nil
	w.catalogue.writers.Put(w)
}

// pattern gives the form of a message that suits its arguments, or the id if there is no such message.
func (w *writer) pattern(id string, args []model.Arg) string {
	w.picker = picker{}
	for _, arg := range slices.Backward(args) {
		if n, is := arg.(model.Quantity); is {
			w.picker.quantity = int(n)
		}
	}
	if w.lookup.Execute(id) != nil && (!w.catalogue.load(id) || w.lookup.Execute(id) != nil) {
		return id
	}
	return w.picker.pattern
}

// piece is some words of a pattern, and the slot after them.
type piece struct {
	words string
	slot
}

// pieces is pattern, cut at its slots.
func (w *writer) pieces(id string, args []model.Arg) []piece {
	all, known := w.fixed[id]
	if known {
		return all
	}
	pattern := w.pattern(id, args)
	isFixed := pattern != id && !w.picker.plural
	for pattern != "" {
		var p piece
		p.words, p.slot, pattern = nextSlot(pattern)
		all = append(all, p)
	}
	if isFixed {
		w.fixed[id] = all
	}
	return all
}

func (w *writer) say(id string, args ...model.Arg) {
	for _, p := range w.pieces(id, args) {
		w.ours(p.words)
		if p.number > 0 && p.number <= len(args) {
			w.capital = w.capital || p.capital
			w.arg(args[p.number-1])
		}
	}
}

// slot is a {1} or a {^1}.
type slot struct {
	number  int // 0 for none
	capital bool
}

func nextSlot(pattern string) (before string, s slot, after string) {
	for at := 0; ; at++ {
		brace := strings.IndexByte(pattern[at:], '{')
		if brace < 0 {
			return pattern, slot{}, ""
		}
		at += brace
		inside, capital := strings.CutPrefix(pattern[at+1:], "^")
		if len(inside) >= 2 && '1' <= inside[0] && inside[0] <= '9' && inside[1] == '}' {
			return pattern[:at], slot{int(inside[0] - '0'), capital}, inside[2:]
		}
	}
}

// ours adds the catalogue's own words.
func (w *writer) ours(text string) {
	if w.capital && text != "" {
		first, size := utf8.DecodeRuneInString(text)
		w.add(string(unicode.ToTitle(first)))
		w.text, w.capital = append(w.text, text[size:]...), false
		return
	}
	w.add(text)
}

func (w *writer) arg(arg model.Arg) {
	switch arg := arg.(type) {
	case model.Fact:
		if !arg.IsZero() {
			w.say(arg.ID, arg.Args...)
		}
	case model.Text:
		w.add(plain.Line(string(arg), plain.MaxLine))
	case model.Number:
		w.add(strconv.Itoa(int(arg)))
	case model.Quantity:
		w.quantity(int64(arg))
	case model.Duration:
		w.say("text.milliseconds", model.Quantity(time.Duration(arg).Milliseconds()))
	case model.Place:
		w.place(arg)
	case model.Mark:
		w.mark(w.numbering.Of(arg))
	case model.Queue:
		w.say("queue.phrase." + arg.String())
	case model.Phase:
		w.say("phases.name." + arg.String())
	case model.Rule:
		w.rule(arg)
	}
	w.capital = false
}

func (w *writer) quantity(n int64) {
	if 0 <= n && n < 1000 { // no language groups these
		w.add(strconv.FormatInt(n, 10))
	} else {
		w.add(w.catalogue.numbers.Sprint(n))
	}
}

func (w *writer) place(p model.Place) {
	if p.File == "" {
		w.say("text.line", model.Number(p.Line))
	} else {
		w.say("text.line-of-file", model.Number(p.Line), model.Text(p.File))
	}
}

func (w *writer) mark(mark model.Mark) {
	if mark == model.MainScript {
		w.say("text.main-script")
		return
	}
	w.add("#")
	start := len(w.text) - 1
	w.text = strconv.AppendInt(w.text, int64(mark), 10)
	w.marks = append(w.marks, Mention{start, len(w.text), mark})
}

func (w *writer) rule(r model.Rule) {
	if saved, isForeign := r.SavedText(); isForeign {
		w.arg(model.Text(saved))
	} else if r != 0 {
		w.say("rule." + r.ID())
	}
}

// clip keeps at most limit runes of the user's text.
func clip(text string, limit int) model.Text { return model.Text(plain.Line(text, limit)) }
