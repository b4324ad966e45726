package generate

import "fmt"

// RaceFree returns a Node program with exactly one order. It tangles promises,
// thenables, async functions and generators, ticks and immediates, and prints enough
// to show a single microtask out of place. With node10 it keeps to that version's APIs.
func RaceFree(seed uint64, node10 bool) string {
	r := raceFree{writer: newWriter(seed), node10: node10}
	r.line("const log = (label, value = '') => console.log(label + JSON.stringify(value).replace(/\"/g, ''))")
	r.line("process.on('unhandledRejection', (reason) => log('unhandled:', reason))")
	r.line("process.on('rejectionHandled', () => log('handled'))")
	r.line("let settle")
	r.line("const shared = new Promise((resolve) => { settle = resolve })")
	for range r.between(1, 4) {
		r.statementsLeft = r.between(2, 6)
		r.declaration()
	}
	r.statementsLeft = r.between(6, 16)
	for r.statementsLeft > 0 {
		r.statement(scope{})
	}
	r.line("const count = (n) => { log('#', n); if (n < 9) Promise.resolve(n + 1).then(count) }")
	r.line("count(0)")
	return r.text.String()
}

type raceFree struct {
	*writer
	node10         bool
	statementsLeft int
	// Calls of what has been declared so far. A body sees only earlier ones, so nothing recurses.
	asyncCalls, generatorCalls []string
}

// A scope says what the enclosing code allows.
type scope struct{ async, generator, loop bool }

func (r *raceFree) declaration() {
	if r.oneIn(2) {
		call := fmt.Sprintf("f%d()", r.next())
		r.block("async function "+call+" {", "}", func() { r.body(scope{async: true}, "") })
		r.asyncCalls = append(r.asyncCalls, call)
		return
	}
	call := fmt.Sprintf("g%d()", r.next())
	s, keyword := scope{async: true, generator: true}, "async function* "
	if r.oneIn(5) {
		s.async, keyword = false, "function* "
	}
	r.block(keyword+call+" {", "}", func() { r.body(s, "") })
	r.generatorCalls = append(r.generatorCalls, call)
}

// log prints a new label, and the value of the expression if there is one.
func (r *raceFree) log(expression string) {
	if expression == "" {
		r.linef("log('%d')", r.next())
	} else {
		r.linef("log('%d:', %s)", r.next(), expression)
	}
}

// body writes the inside of a function, a loop or a try, given the name of its parameter if it has one.
func (r *raceFree) body(s scope, parameter string) {
	r.log(parameter)
	if s.generator && r.oneIn(2) {
		r.yield(s)
	}
	for n := r.between(0, 3); n > 0 && r.statementsLeft > 0 && r.depth < 4; n-- {
		r.statement(s)
	}
	switch roll := r.random.IntN(10); {
	case s.loop && roll < 4:
		if r.random.IntN(3) < 2 || r.node10 { // after a continue, Node 10's engine wrongly closes a finished iterator
			r.line("break")
		} else {
			r.line("continue")
		}
	case roll < 3 || s.loop && roll == 4:
		r.line("return " + pick(r.writer, "", r.value(), r.value(), r.value()))
	case roll == 9:
		r.linef("throw %d", r.next())
	}
}

func (r *raceFree) statement(s scope) {
	r.statementsLeft--
	options := []func(scope){r.chain, r.chain, r.schedule, r.schedule, r.asyncBlock, r.drive, r.settleShared}
	if s.async {
		options = append(options, r.await, r.await, r.await, r.forAwait, r.forAwait, r.try, r.try)
	}
	if s.generator {
		options = append(options, r.yield, r.yield, r.yield, r.yield, r.try)
	}
	pick(r.writer, options...)(s)
}

func (r *raceFree) chain(scope) {
	opening := r.promise()
	for range r.between(1, 3) {
		method, parameter := pick(r.writer, "then", "then", "then", "catch", "finally"), "v"
		if method == "finally" {
			parameter = ""
		}
		s, keyword := scope{}, ""
		if r.oneIn(5) {
			s.async, keyword = true, "async "
		}
		r.block(fmt.Sprintf("%s.%s(%s(%s) => {", opening, method, keyword, parameter), "", func() { r.body(s, parameter) })
		opening = "})"
	}
	r.line("})")
}

// schedule uses the queues whose callbacks must not throw.
func (r *raceFree) schedule(scope) {
	functions := []string{"process.nextTick", "process.nextTick", "setImmediate"}
	if !r.node10 {
		functions = append(functions, "queueMicrotask")
	}
	r.block(pick(r.writer, functions...)+"(() => {", "})", func() {
		r.log("")
		for r.statementsLeft > 0 && r.depth < 4 && r.oneIn(2) {
			r.statement(scope{})
		}
	})
}

func (r *raceFree) asyncBlock(scope) {
	r.block("void (async () => {", "})()"+r.report(), func() {
		s := scope{async: true}
		pick(r.writer, r.await, r.forAwait, r.forAwait, r.try)(s)
		r.body(s, "")
	})
}

// drive calls a generator's methods by hand, all at once, so that the requests queue up.
func (r *raceFree) drive(scope) {
	name := fmt.Sprintf("it%d", r.next())
	if len(r.generatorCalls) > 0 && !r.oneIn(3) {
		r.linef("const %s = %s", name, pick(r.writer, r.generatorCalls...))
	} else {
		r.linef("const %s = (async function* () { return yield* %s })()", name, r.iterable(true))
	}
	for range r.between(1, 4) {
		method := pick(r.writer, "next", "next", "next", "return", "throw")
		r.linef("try { Promise.resolve(%s.%s(%s))%s } catch (e) { log('threw:', e) }", name, method, r.value(), r.report())
	}
}

func (r *raceFree) settleShared(scope) { r.linef("settle(%s)", r.value()) }

func (r *raceFree) await(scope) { r.log("await " + r.value()) }

func (r *raceFree) yield(s scope) {
	if r.oneIn(3) {
		r.log("yield* " + r.iterable(s.async && !r.oneIn(4)))
	} else {
		r.log("yield " + r.value())
	}
}

func (r *raceFree) forAwait(s scope) {
	s.loop = true
	r.block(fmt.Sprintf("for await (const v of %s) {", r.iterable(true)), "}", func() { r.body(s, "v") })
}

func (r *raceFree) try(s scope) {
	r.block("try {", "", func() {
		r.statement(s)
		r.body(s, "")
	})
	catches := r.oneIn(2)
	if catches {
		r.block("} catch (e) {", "", func() { r.body(s, "e") })
	}
	if !catches || r.oneIn(3) {
		r.block("} finally {", "", func() { r.body(s, "") })
	}
	r.line("}")
}
