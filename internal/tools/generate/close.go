package generate

import "fmt"

// Close returns a program of a few callbacks whose times are close, for a server runtime or a
// browser. It is small enough that every mix of slips can be tried.
func Close(seed uint64, browser bool) string {
	w := newWriter(seed)
	others := []string{"setImmediate(() => {", "setImmediate(() => {", "require('fs').stat('.', () => {"}
	if browser {
		others = []string{"requestAnimationFrame(() => {", "scheduler.postTask(() => {", "requestIdleCallback(() => {"}
	}
	w.line("const ran = []")
	// Printing is slow at first, and so moves the races. Half of the programs leave it to the end.
	note := pick(w, "console.log(%d)", "ran.push(%d)")
	left := w.between(3, 5)
	var schedule func()
	schedule = func() {
		left--
		opening, closing := "setTimeout(() => {", fmt.Sprintf("}, %d)", pick(w, 0, 1, 2, 2, 3, 4, 6))
		switch roll := w.random.IntN(10); {
		case roll < 3:
			opening, closing = pick(w, others...), "})"
		case roll < 4:
			opening, closing = "Promise.resolve().then(() => {", "})"
		case roll < 5:
			n := w.next()
			w.linef("let beats%d = 0", n)
			opening = fmt.Sprintf("const interval%d = setInterval(() => { if (++beats%[1]d === 2) clearInterval(interval%[1]d)", n)
		}
		w.block(opening, closing, func() {
			w.linef(note, w.next())
			for left > 0 && w.oneIn(3) {
				schedule()
			}
		})
	}
	for left > 0 {
		schedule()
	}
	w.line("setTimeout(() => console.log(ran.join()), 500)")
	return w.text.String()
}
