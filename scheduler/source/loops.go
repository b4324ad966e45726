package source

func (o *outline) while(i int) int {
	body := o.after(i + 1)
	o.mark(inTest, LoopTest, i+2, i, body-1).counting = o.skippable(span{i + 2, body - 1}, span{}, body)
	return o.loopBody(o.group(i + 1))
}

func (o *outline) doWhile(i int) int {
	while := o.loopBody(i + 1)
	end := o.after(while + 1)
	o.mark(inTest, LoopTest, while+2, while, end-1).counting = o.skippable(span{while + 2, end - 1}, span{}, i+1)
	return o.semicolon(o.group(while + 1))
}

func (o *outline) forLoop(start, i int, p place) (end int) {
	paren := i + 1
	awaits := o.word(paren) == "await"
	if awaits {
		o.isModule = o.isModule || o.functions == 0
		paren++
	}
	body := o.after(paren)
	initEnd := o.find(";", paren+1, body-1)
	if keyword := o.word(paren + 1); keyword == "let" || keyword == "const" {
		first := len(o.declarations)
		for name := paren + 2; name < initEnd; name = o.find(",", name, initEnd) + 1 {
			o.declare(name, span{from: paren})
		}
		last := len(o.declarations)
		defer func() { // their scope ends with the body
			for d := first; d < last; d++ {
				o.declarations[d].scope.to = end
			}
		}()
	}
	if initEnd == body-1 { // for-in and for-of have no test: each turn is marked as its body starts
		o.mark(p, Statement, start, i, body-1)
		o.group(paren)
		o.mark(inBranch, LoopTest, body, i, body-1)
		end = o.loopBody(body)
		if awaits {
			o.asyncLoops = append(o.asyncLoops, asyncLoop{
				first: start, last: end - 1, of: o.forOfKeyword(paren), closeParen: body - 1,
			})
		}
		return end
	}

	if initEnd > paren+1 {
		o.mark(p, Statement, start, i, body-1)
	}
	test := span{initEnd + 1, o.find(";", initEnd+1, body-1)}
	if test.empty() {
		o.mark(inEmptyTest, LoopTest, test.from, i, body-1)
	} else {
		update := span{test.to + 1, body - 1}
		o.mark(inTest, LoopTest, test.from, test.from, test.to-1).counting = o.skippable(test, update, body)
	}
	return o.loopBody(o.group(paren))
}

func (o *outline) loopBody(i int) int {
	o.loops++
	defer func() { o.loops-- }()
	return o.statement(i, inBranch)
}

// skippable leaves out inner loops: they are short, and asking at each turn would take longer than the turn.
func (o *outline) skippable(test, update span, body int) *countingLoop {
	if o.loops > 0 {
		return nil
	}
	return o.countingLoop(test, update, body)
}

func (o *outline) forOfKeyword(paren int) int {
	target := paren + 1
	if declares(o.word(target)) {
		target++
	}
	return o.find("of", o.after(target), o.after(paren)-1)
}
