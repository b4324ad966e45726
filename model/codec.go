package model

import (
	"encoding/binary"
	"slices"
	"strings"
)

// refusal carries an error from deep in a record to Save or Load, as a panic.
type refusal struct{ error }

func refuse(why Fact) { panic(refusal{&Problem{why}}) }

func catchRefusal(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case refusal:
		*err = thrown.error
	default:
		panic(thrown)
	}
}

// codec moves the fields of a record between values and bytes, whichever way it is set up for. A
// record that ends early gives zero for the rest, and what is left over at its end is not looked at.
type codec struct {
	saver *saver // nil when it reads
	data  []byte // what is written so far, or is left to read
	trace *Trace
	usage usage

	// When it reads, what each number stands for. Number 0 is always the zero value.
	names  []string
	rules  []Rule
	facts  []Fact
	frames []FrameID
	stacks []StackID
	labels []LabelID
}

// usage holds a file to the limits.
type usage struct {
	bytes, records int
	ofKind         [len(mostRecords)]int
}

func (u *usage) add(kind recordKind, size uint64) {
	u.records++
	if u.bytes += int(min(size, maxRecordSize)) + 2; size > maxRecordSize || u.bytes > MaxUnpacked {
		refuse(NewFact("saved.too-large", Number(MaxUnpacked>>20), Number(maxRecordSize>>20)))
	}
	if u.records > MaxRecords {
		refuse(NewFact("saved.too-many", Quantity(MaxRecords)))
	}
	if kind > 0 && kind < recordKind(len(mostRecords)) {
		if u.ofKind[kind]++; u.ofKind[kind] > mostRecords[kind] {
			refuse(NewFact("saved.too-many-of-kind", Quantity(mostRecords[kind]), Number(kind)))
		}
	}
}

func (c *codec) require(holds bool) {
	if !holds {
		c.fail()
	}
}

func (c *codec) fail() { refuse(NewFact("saved.bad-record", Quantity(c.usage.records))) }

// number writes n and gives it back, or reads one.
func (c *codec) number(n uint64) uint64 {
	switch {
	case c.saver != nil:
		c.data = binary.AppendUvarint(c.data, n)
		return n
	case len(c.data) == 0:
		return 0
	}
	n, size := binary.Uvarint(c.data)
	c.require(size > 0)
	c.data = c.data[size:]
	return n
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// whole is a number from 0 to most.
func whole[N integer](c *codec, value *N, most uint64) {
	n := c.number(uint64(*value))
	c.require(n <= most)
	*value = N(n)
}

func signed[N integer](c *codec, value *N) {
	n := c.number(uint64(int64(*value)<<1 ^ int64(*value)>>63))
	*value = N(int64(n>>1) ^ -int64(n&1))
}

func (c *codec) flag(value *bool) {
	var n uint64
	if *value {
		n = 1
	}
	*value = c.number(n) != 0
}

// verbatim is the program's own text: its source, or its output.
func (c *codec) verbatim(text *string, most uint64) {
	size := c.number(uint64(len(*text)))
	if c.require(size <= most); c.saver != nil {
		c.data = append(c.data, *text...)
		return
	}
	c.require(size <= uint64(len(c.data)))
	*text, c.data = string(c.data[:size]), c.data[size:]
}

// text is any other string. It is saved without private paths, and cut to its limit.
func (c *codec) text(text *string) {
	if c.saver != nil {
		public := c.saver.Public(*text)
		if len(public) > maxTextSize {
			public = strings.ToValidUTF8(public[:maxTextSize], "")
		}
		text = &public
	}
	c.verbatim(text, maxTextSize)
}

func list[T any](c *codec, items *[]T, most int, code func(*T)) {
	length := len(*items)
	whole(c, &length, uint64(most))
	for i := range length {
		if c.saver == nil {
			*items = append(*items, *new(T))
			code(&(*items)[i])
		} else {
			code(new((*items)[i])) // a copy, as the trace may have other readers
		}
	}
}

func optional[T any](c *codec, value **T, code func(*T)) {
	present := *value != nil
	if c.flag(&present); present {
		own := new(T)
		if *value != nil {
			*own = **value
		}
		code(own)
		*value = own
	}
}

// lookUp reads the number of something that an earlier record has defined.
func lookUp[T any](c *codec, table []T) T {
	n := c.number(0)
	c.require(n < uint64(len(table)))
	return table[n]
}

// reference is a frame, a stack or a label. A saver numbers them as its trace does.
func reference[ID ~int32](c *codec, id *ID, table []ID) {
	if c.saver != nil {
		c.number(uint64(*id))
	} else {
		*id = lookUp(c, table)
	}
}

func (c *codec) taskID(id *TaskID) { whole(c, id, uint64(c.trace.tasks.length-1)) }

func (c *codec) name(name *string) {
	if c.saver != nil {
		c.number(c.saver.nameNumber(*name))
	} else {
		*name = lookUp(c, c.names)
	}
}

func (c *codec) rule(rule *Rule) {
	if c.saver != nil {
		c.number(c.saver.ruleNumber(*rule))
	} else {
		*rule = lookUp(c, c.rules)
	}
}

func (c *codec) fact(fact *Fact) {
	if c.saver != nil {
		c.number(c.saver.factNumber(*fact))
	} else {
		*fact = lookUp(c, c.facts)
	}
}

// named is a constant, by its name.
func named[T ~uint8](c *codec, value *T, names []string) {
	name := names[*value]
	if c.name(&name); c.saver == nil {
		var found bool
		if *value, found = valueNamed[T](name, names); !found {
			refuse(NewFact("saved.newer-name", Text(name)))
		}
	}
}

func valueNamed[T ~uint8](name string, names []string) (value T, found bool) {
	n := slices.Index(names, name)
	return T(max(n, 0)), n >= 0
}
