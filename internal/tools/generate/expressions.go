package generate

import (
	"fmt"
	"strings"
)

// report returns a call of then that prints how a promise settled.
func (r *raceFree) report() string {
	return fmt.Sprintf(".then((v) => log('%d:', v), (e) => log('%[1]d!', e))", r.next())
}

// value returns an expression to await, yield or resolve with.
func (r *raceFree) value() string {
	switch roll := r.random.IntN(10); {
	case roll < 4:
		return fmt.Sprint(r.next())
	case roll < 8:
		return r.promise()
	default:
		action := pick(r.writer, "ok(%d)", "ok(%d)", "fail(%d)", "throw %d", "ok(Promise.resolve(%d))", "process.nextTick(ok, %d)")
		return fmt.Sprintf("{ then(ok, fail) { log('%d'); "+action+" } }", r.next(), r.next())
	}
}

func (r *raceFree) values() string {
	values := make([]string, r.between(0, 3))
	for i := range values {
		values[i] = r.value()
	}
	return "[" + strings.Join(values, ", ") + "]"
}

func (r *raceFree) promise() string {
	switch roll := r.random.IntN(20); {
	case roll < 5 && len(r.asyncCalls) > 0:
		return pick(r.writer, r.asyncCalls...)
	case roll < 11:
		return "Promise.resolve(" + r.value() + ")"
	case roll < 13:
		return fmt.Sprintf("Promise.reject(%d)", r.next())
	case roll < 15:
		return "new Promise((ok) => ok(" + r.value() + "))"
	case roll < 17:
		return fmt.Sprintf("new Promise((ok) => %s(ok, %d))", pick(r.writer, "process.nextTick", "setImmediate"), r.next())
	case roll < 18:
		return "shared"
	case r.node10:
		return "Promise." + pick(r.writer, "all", "race") + "(" + r.values() + ")"
	default:
		return "Promise." + pick(r.writer, "all", "race", "allSettled", "any") + "(" + r.values() + ")"
	}
}

// iterable returns an array, or if async is allowed, perhaps a generator or a handmade async iterator.
func (r *raceFree) iterable(async bool) string {
	switch roll := r.random.IntN(10); {
	case !async || roll < 2:
		return r.values()
	case roll < 8 && len(r.generatorCalls) > 0:
		return pick(r.writer, r.generatorCalls...)
	}
	result := func(fields string) string {
		return fmt.Sprintf(pick(r.writer, "{ %s }", "Promise.resolve({ %s })", "{ then: (ok) => ok({ %s }) }"), fields)
	}
	methods := "next() { return " + result("value: this.n, done: this.n++ > 1") + " }"
	if !r.oneIn(4) {
		methods += fmt.Sprintf(", return(value) { log('%d'); return %s }", r.next(), result("value, done: true"))
	}
	return "{ n: 0, [Symbol.asyncIterator]() { return this }, " + methods + " }"
}
