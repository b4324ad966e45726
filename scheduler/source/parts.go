package source

import "github.com/evtui/evtui/model"

// These find the parts of a program by which the panes name its callbacks. Each takes a line and
// column of Probed, and gives the zero Span if it finds nothing.

// BodyAt returns what is inside the function that starts there, or its braces if nothing is.
func (u *Unit) BodyAt(line, col int) model.Span {
	const longestHead = 8 // static async * [name] ()
	ts := u.outline.tokens
	i := ts.tokenAt(u.plainOffset(line, col))
	for n := 0; n < longestHead && ts.word(i) != "=>" && ts.word(i) != "{"; n++ {
		i = ts.after(i)
	}
	if ts.word(i) == "=>" {
		if i++; ts.word(i) != "{" {
			return u.spanOf(span{i, ts.operandEnd(i, func(i int) bool { return ts.word(i) == "," })})
		}
	}
	if ts.word(i) != "{" {
		return model.Span{}
	}
	if ts.word(i+1) == "}" {
		return u.spanOf(span{i, i + 2})
	}
	return u.spanOf(span{i + 1, ts.after(i) - 1})
}

// AwaitedAt returns the operand of the await at which a function has paused. The engine knows only
// the last place that it passed, which is in the operand or else shortly before the await.
func (u *Unit) AwaitedAt(line, col int) model.Span {
	const near = 200 // tokens
	ts := u.outline.tokens
	at := ts.tokenAt(u.plainOffset(line, col))
	operand := func(await int) span {
		return span{await + 1, ts.operandEnd(await+1, func(i int) bool {
			word := ts.word(i)
			return ts.at(i).kind == tokenPunct && word != "." && word != "?." && ts.at(i-1).endsValue
		})}
	}
	for i := at; i >= max(0, at-near); i-- {
		if ts.word(i) == "await" && ts.word(i-1) != "for" && operand(i).to > at {
			return u.spanOf(operand(i))
		}
	}
	for i := at; i < at+near && (i == at || !ts.endsExpression(i)); i++ {
		if ts.word(i) == "await" && ts.word(i-1) != "for" {
			return u.spanOf(operand(i))
		}
	}
	return model.Span{}
}

// ReceiverAt returns the a.b() of the call a.b().then() that is being made there.
func (u *Unit) ReceiverAt(line, col int) model.Span {
	ts := u.outline.tokens
	name := u.operationAt(line, col)
	if ts.word(name) == "(" {
		name--
	}
	if ts.at(name).kind != tokenProperty {
		return model.Span{}
	}
	first := ts.chainStart(name - 2)
	if ts.word(first-1) == "new" {
		first--
	}
	return u.spanOf(span{first, name - 1})
}

// operandEnd returns the token after the expression that starts at first, or the first outside brackets that ends it sooner.
func (ts *tokens) operandEnd(first int, ends func(int) bool) int {
	i := ts.after(first)
	for !ts.endsExpression(i) && !ends(i) {
		i = ts.after(i)
	}
	return i
}

func (u *Unit) spanOf(s span) model.Span {
	if s.empty() || s.from < 0 || s.to >= len(u.outline.list) {
		return model.Span{}
	}
	return u.span(s.from, s.to-1)
}
