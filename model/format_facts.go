package model

// term is a fact, or one of its arguments. Those of a fact follow it.
type term struct {
	kind   string
	number int64
	text   string
}

func (c *codec) term(t *term) {
	c.name(&t.kind)
	signed(c, &t.number)
	c.text(&t.text)
}

func (s *saver) arg(arg Arg) {
	var t term
	var args []Arg
	switch arg := arg.(type) {
	case Fact:
		t, args = term{"fact", int64(len(arg.Args)), arg.ID}, arg.Args
	case Quantity:
		t = term{"quantity", int64(arg), ""}
	case Number:
		t = term{"number", int64(arg), ""}
	case Text:
		t = term{"text", 0, string(arg)}
	case Duration:
		t = term{"duration", int64(arg), ""}
	case Place:
		t = term{"place", int64(arg.Line), arg.File}
	case Mark:
		t = term{"mark", int64(arg), ""}
	case Queue:
		t = term{"queue", 0, arg.String()}
	case Phase:
		t = term{"phase", 0, arg.String()}
	case Rule:
		t = term{"rule", int64(s.ruleNumber(arg)), ""}
	}
	s.term(&t)
	for _, arg := range args {
		s.arg(arg)
	}
}

// arg reads a term and those under it. It reports false if any is of a kind that came later.
func (l *loader) arg(depth int) (arg Arg, understood bool) {
	var t term
	l.term(&t)
	switch t.kind {
	case "fact":
		l.require(depth < maxFactDepth && 0 <= t.number && t.number <= int64(len(l.data)))
		fact, all := Fact{ID: t.text}, true
		for range t.number {
			l.require(len(l.data) > 0)
			arg, understood := l.arg(depth + 1)
			fact.Args, all = append(fact.Args, arg), all && understood
		}
		return fact, all
	case "quantity":
		return Quantity(t.number), true
	case "number":
		return Number(t.number), true
	case "text":
		return Text(t.text), true
	case "duration":
		return Duration(t.number), true
	case "place":
		return Place{int32(t.number), t.text}, true
	case "mark":
		return Mark(t.number), 0 <= t.number && t.number <= MaxRecords
	case "queue":
		q, found := valueNamed[Queue](t.text, queueNames[:])
		return q, found && q != NoQueue
	case "phase":
		return valueNamed[Phase](t.text, phaseNames[:])
	case "rule":
		l.require(0 <= t.number && t.number < int64(len(l.rules)))
		return l.rules[t.number], true
	}
	return nil, false
}
