package generate

import "fmt"

// Racing returns a Node program that mixes timers, immediates, ticks and promises.
// Its timers are close enough together that most such programs have several orders.
func Racing(seed uint64) string {
	r := racing{writer: newWriter(seed)}
	r.callbacksLeft = r.between(5, 10)
	if r.oneIn(2) {
		r.log("start") // the first line printed is slow, which shifts the races
	}
	for r.callbacksLeft > 0 {
		r.schedule()
	}
	if r.oneIn(3) {
		r.log("end")
	}
	return r.text.String()
}

type racing struct {
	*writer
	callbacksLeft int
}

func (r *racing) log(kind string) { r.linef("console.log('%s %d')", kind, r.next()) }

func (r *racing) delay() int { return pick(r.writer, 0, 0, 0, 0, 1, 1, 2, 5, 20) }

func (r *racing) schedule() {
	r.callbacksLeft--
	switch roll := r.random.IntN(20); {
	case roll < 7:
		r.callback("timeout", "setTimeout(() => {", fmt.Sprintf("}, %d)", r.delay()))
	case roll < 12:
		r.callback("immediate", "setImmediate(() => {", "})")
	case roll < 16:
		r.callback("tick", "process.nextTick(() => {", "})")
	case roll < 19:
		r.callback("promise", "Promise.resolve().then(() => {", "})")
	default:
		r.interval()
	}
}

func (r *racing) callback(kind, opening, closing string) {
	r.block(opening, closing, func() {
		r.log(kind)
		for r.callbacksLeft > 0 && r.depth < 3 && r.random.IntN(5) < 2 {
			r.schedule()
		}
	})
}

func (r *racing) interval() {
	n := r.next()
	r.linef("let beats%d = 0", n)
	r.block(fmt.Sprintf("const interval%d = setInterval(() => {", n), fmt.Sprintf("}, %d)", r.delay()), func() {
		r.log("interval")
		r.linef("if (++beats%d === 2) clearInterval(interval%[1]d)", n)
	})
}
