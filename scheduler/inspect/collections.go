package inspect

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/evtui/evtui/scheduler/engine"
)

// shownBytes is how much of a Buffer is printed.
const shownBytes = 50

func sized(n int) string { return "(" + strconv.Itoa(n) + ")" }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func withRemainder(entries []string, left int) []string {
	if left > 0 {
		return append(entries, "... "+counted(left, "more item"))
	}
	return entries
}

func hexBytes(data []byte, limit int) string {
	text := fmt.Sprintf("% x", data[:min(len(data), limit)])
	if len(data) > limit {
		text += " ... " + counted(len(data)-limit, "more byte")
	}
	return text
}

func (p *printer) list(v engine.Value, length int) outline {
	o := outline{open: "[", close: "]", isList: true, keys: p.keysOf(v, true), numbers: new(0)}
	if length > 0 {
		o.items = func(depth int) []string { return p.elements(v, length, depth, o.numbers) }
	}
	return o
}

func (p *printer) array(v engine.Value, id identity) outline {
	if v.Kind() == engine.KindArguments {
		return outline{open: "[Arguments] {", close: "}", keys: p.keysOf(v, false)}
	}
	length := ownValue(v, "length").Int()
	o := p.list(v, length)
	if !id.is("Array") {
		o.open = id.title(sized(length)) + " ["
	}
	return o
}

func (p *printer) typedArray(v engine.Value, id identity) outline {
	if id.class == "Buffer" && p.CustomInspect {
		parts := []string{hexBytes(v.Bytes(), shownBytes)}
		for _, key := range p.keysOf(v, true) {
			p.open = append(p.open, v)
			parts = append(parts, p.keyName(key, true)+": "+p.shallow(p.getKey(v, key)))
			p.open = p.open[:len(p.open)-1]
		}
		return outline{base: "<Buffer " + strings.TrimPrefix(strings.Join(parts, ", "), ", ") + ">"}
	}
	o := p.list(v, v.ElementCount())
	o.open = id.title(sized(v.ElementCount())) + " ["
	return o
}

func (p *printer) shallow(v engine.Value) string { return p.value(v, p.Depth) }

// elements prints the first items of an array, with each run of holes as one.
func (p *printer) elements(v engine.Value, length, depth int, numbers *int) (entries []string) {
	var keys []engine.Value
	i := 0
	for i < length && len(entries) < p.MaxArrayLength && (!p.passive() || p.budget >= 0) {
		if item, present := v.OwnKey(engine.Int(i)); present {
			if *numbers == i && (item.Value.IsNumber() || item.Value.IsBigInt()) {
				*numbers++
			}
			entries = append(entries, p.propertyValue(v, item, depth))
			i++
			continue
		}
		if keys == nil {
			keys = v.OwnKeys()
		}
		next := length
		at := sort.Search(len(keys), func(k int) bool { return !keys[k].IsNumber() || keys[k].Int() > i })
		if at < len(keys) && keys[at].IsNumber() {
			next = keys[at].Int()
		}
		entries = append(entries, p.style("<"+counted(next-i, "empty item")+">", absent))
		i = next
	}
	if next, _ := v.OwnKey(engine.Int(i)); *numbers == i && (next.Value.IsNumber() || next.Value.IsBigInt()) {
		*numbers++ // the note of how many more there are aligns as the first of them would
	}
	return withRemainder(entries, length-i)
}

type entry struct{ key, value engine.Value }

// firstEntries takes the entries out before any is printed, since printing may change the collection.
func (p *printer) firstEntries(v engine.Value) (entries []entry) {
	for key, value := range v.Entries() {
		if len(entries) == p.MaxArrayLength {
			break
		}
		entries = append(entries, entry{key, value})
	}
	return entries
}

func (p *printer) collection(v engine.Value, id identity) outline {
	size := v.Size()
	o := outline{open: id.title(sized(size)) + " {", close: "}", keys: p.keysOf(v, false)}
	if size == 0 {
		return o
	}
	o.items = func(depth int) (texts []string) {
		for _, e := range p.firstEntries(v) {
			text := p.nested(e.key, depth)
			if v.Kind() == engine.KindMap {
				text += " => " + p.nested(e.value, depth)
			}
			texts = append(texts, text)
		}
		return withRemainder(texts, size-len(texts))
	}
	return o
}

func (p *printer) iterator(v engine.Value) outline {
	keys, values := v.Yields()
	name := strings.TrimSuffix(string(v.Kind()), "Iterator") + " Iterator"
	if keys && values {
		name = strings.Replace(name, "Iterator", "Entries", 1)
	}
	o := outline{open: "[" + name + "] {", close: "}", keys: p.keysOf(v, false)}
	o.items = func(depth int) (texts []string) {
		left := 0
		for range v.Entries() {
			left++
		}
		for _, e := range p.firstEntries(v) {
			switch {
			case keys && values:
				pair := []string{p.nested(e.key, depth), p.nested(e.value, depth)}
				p.indent += 2
				texts = append(texts, p.arrange(outline{open: "[", close: "]"}, pair, depth+1))
				p.indent -= 2
			case keys:
				texts = append(texts, p.nested(e.key, depth))
			default:
				texts = append(texts, p.nested(e.value, depth))
			}
		}
		return withRemainder(texts, left-len(texts))
	}
	return o
}
