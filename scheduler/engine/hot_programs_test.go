package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A computation writes a program that computes in a loop, and meets awkward values after it has been compiled.
type computation struct {
	*rand.Rand
	variables []string
	callees   []string
	turn      string // the loop's counter, or a number in a function
	wild      int    // one operand in so many is awkward
}

func (c *computation) pick(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *computation) awkward() string {
	return c.pick("NaN", "-0", "0", "Infinity", "-Infinity", "0.5", "-0.5", "-2.5", "2147483647", "-2147483648", "4294967296",
		"2 ** 53 - 1", "-(2 ** 53)", "4503599627370496", "1e21", "-1e300", "5e-324", "undefined", "null", "true", "'7'", "-1")
}

func (c *computation) list() string {
	return c.pick("list", "list", "bytes", "signed", "clamped", "shorts", "words", "singles", "doubles", "grid[1]", "rows[0]",
		"grid["+c.turn+" & 1]")
}

func (c *computation) index() string {
	if c.IntN(c.wild) == 0 {
		return c.pick(c.turn+" % 11", c.turn+" % 9 - 1", c.turn+" % 8 / 2", "("+c.expression(0)+") % 12")
	}
	return "(" + c.expression(0) + ") & 7"
}

func (c *computation) target() string {
	if c.IntN(4) == 0 {
		return c.list() + "[" + c.index() + "]"
	}
	return c.pick(c.variables...)
}

func (c *computation) expression(depth int) string {
	if depth == 0 {
		switch {
		case c.IntN(c.wild) == 0:
			return fmt.Sprintf("(%s > %d ? %s : 3)", c.turn, c.IntN(2500), c.awkward())
		case c.IntN(3) == 0:
			return c.pick("1", "2", "3", "7", "16", "31", "1000", "2147483647", "65536", "1000000007", "2654435761", "1.5", "(-4)")
		}
		return c.pick(c.turn, c.pick(c.variables...), c.pick(c.variables...))
	}
	operand := func() string { return c.expression(c.IntN(depth)) }
	switch c.IntN(14) {
	case 0:
		return "(" + c.pick("-", "+", "~", "!") + operand() + ")"
	case 1:
		return "Math." + c.pick("floor", "ceil", "round", "trunc", "abs", "sqrt", "sin", "sign", "fround", "log") + "(" + operand() + ")"
	case 2:
		return "Math." + c.pick("min", "max", "imul", "pow", "atan2") + "(" + operand() + ", " + operand() + ")"
	case 3:
		return c.list() + "[" + c.index() + "]"
	case 4:
		return c.pick("text.charCodeAt("+c.index()+")", "wide.charCodeAt("+c.index()+")", "text.length", c.list()+".length",
			"Math.random()", "Math.PI", "("+operand()+" ** 2)", "("+c.target()+c.pick("++", "--")+")", "(--"+c.target()+")")
	case 5:
		return "(" + operand() + " ? " + operand() + " : " + operand() + ")"
	case 6:
		return "(" + operand() + c.pick(" < ", " <= ", " > ", " >= ", " == ", " != ", " === ", " !== ", " && ", " || ", " ?? ") + operand() + ")"
	case 7:
		return c.pick(c.callees...) + "(" + operand() + c.pick("", ", "+operand()) + ")"
	case 8, 9:
		return "(" + operand() + c.pick(" & ", " | ", " ^ ", " << ", " >> ", " >>> ") + operand() + ")"
	}
	return "(" + operand() + c.pick(" + ", " + ", " - ", " * ", " / ", " % ") + operand() + ")"
}

func (c *computation) statement(depth int) string {
	switch n := c.IntN(14); {
	case depth > 0 && n < 2:
		return fmt.Sprintf("if (%s) { %s } else { %s }", c.expression(2), c.statement(depth-1), c.statement(depth-1))
	case depth > 0 && n == 2:
		return fmt.Sprintf(c.pick(
			"for (let j = 0; j < 3; j++) { if (%s) continue; %s }", strings.ReplaceAll("for (var K = 3; K--;) { if (%s) break; %s }", "K", fmt.Sprint("k", depth)),
			"{ let j = 0; do { const t = %s; %s } while (++j < 3) }", "switch (%s & 3) { case 0: break; default: %s case 1: shared++ }",
			"try { if (%s) shared++; %s } catch { shared-- }",
		), c.expression(1), c.statement(depth-1))
	case n == 3 && c.IntN(c.wild) < 8:
		return fmt.Sprintf("if (%s === %d) %s;", c.turn, 1000+c.IntN(1500), c.pick(
			"Math.floor = Math.ceil", "Math.abs = (x) => x + 1", "Math = { ...Math, __proto__: Math, sqrt: Math.cbrt }", "list.length = 3",
			"grid[1] = doubles", "text = wide", "Object.freeze(list)", "list[2] = {}", "first = second", "list[1] = 5n", "queue.length = 9",
			"Object.defineProperty(state, 'count', { get: () => 4, set() {} })", "Array.prototype[9] = 5", "bytes.buffer.transfer()",
			"(() => { throw new Error('at ' + shared) })()", "console.log(shared)"))
	case n == 4:
		return c.pick("queue.push(", "queue[queue.length] = (") + c.expression(1) + ");"
	case n == 5:
		return "note(" + c.expression(3) + ");"
	}
	return c.target() + c.pick(" = ", " = ", " += ", " -= ", " *= ", " ^= ", " %= ") + c.expression(3) + ";"
}

func (c *computation) statements(most int) string {
	var text strings.Builder
	for range 1 + c.IntN(most) {
		fmt.Fprintf(&text, "  %s\n", c.statement(2))
	}
	return text.String()
}

// computingProgram prints all that it has changed, with a digest of the values that passed through its variables.
func computingProgram(seed uint64) string {
	c := &computation{Rand: rand.New(rand.NewPCG(seed, 0)), callees: []string{"Math.max"}, turn: "shared"}
	c.wild = []int{4, 12, 1000}[c.IntN(3)]
	text := c.pick("", "'use strict'\n") + `
let shared = 1, digest = 0, text = 'a string' + 1, wide = '一二三四五六七八', queue = []
const state = { count: 2, add(n) { return this.count += n } }, list = [1, 2, 3, 4, 5, 6, 7.5, true]
const [bytes, signed, clamped, shorts, words, singles, doubles] =
  [Uint8Array, Int8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float32Array, Float64Array].map((T) => T.from(list))
const grid = [[...list], [...list]], rows = [Int32Array.from(list)], bits = new Float64Array(1), halves = new Int32Array(bits.buffer)
globalThis.everywhere = 3
function note(x) { bits[0] = x !== x ? 0.123 : x === true ? 0.25 : x; if (bits[0] === bits[0]) digest = digest * 31 + halves[0] + halves[1] | 0 }
`
	for _, name := range []string{"first", "second"} {
		c.variables = []string{"x", "y", "z", "shared", "state.count"}
		text += fmt.Sprintf("function %s(x, y = 2) {\n  %s z = 1;\n%s  return %s\n}\n", name, c.pick("let", "var"), c.statements(2), c.expression(2))
		c.callees = append(c.callees, name, "state.add")
	}
	text += "const recur = (x, y = 0, z = x & 3) => z > 0 ? recur(x, y + 1, z - 1) + first(z) : y\n"
	c.callees, c.variables, c.turn = append(c.callees, "recur"), []string{"a", "b", "c", "shared", "everywhere", "state.count"}, "i"
	body := fmt.Sprintf(`%s a = 1, b = 2, c = 0.5
try { for (%s i = 0; i < 2500; i++) {
%s  note(a); note(b); note(c)
} } catch (error) { console.log(error.message, error.stack?.split('\n', 3)) }
const show = (x) => Object.is(x, -0) ? '-0' : typeof x + x
console.log(digest, [a, b, c, shared, everywhere, state.count, Math.random()].map(show))
for (const all of [list, signed, clamped, shorts, words, singles, doubles, ...grid, ...rows, queue.slice(-9)]) console.log([...all].map(show))
`, c.pick("let", "var"), c.pick("let", "var"), c.statements(5))
	return text + fmt.Sprintf(c.pick("%s", ";(function () {\n%s})()", ";(async () => {\nawait null\n%s})()"), body)
}
