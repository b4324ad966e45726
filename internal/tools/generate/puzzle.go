package generate

import "fmt"

// Puzzle returns a short program for a person to predict. It prints six to eight
// lines, each different and named after the callback that prints it. With nodeAPIs
// it uses process.nextTick and perhaps setImmediate; without, it runs on any runtime.
func Puzzle(seed uint64, nodeAPIs bool) string {
	p := puzzle{writer: newWriter(seed), used: map[string]int{}}
	p.linesLeft = p.between(6, 8)

	// Timers and immediates would race, so a puzzle has only one of the two.
	task := p.timer
	if nodeAPIs && p.oneIn(2) {
		task = p.immediate
	}
	p.kinds = []func(){task, task, p.then, p.then}
	opening := []func(){task, pick(p.writer, p.chain, p.executor, p.asyncCall, p.asyncCall)}
	if nodeAPIs {
		p.kinds = append(p.kinds, p.tick, p.tick)
		opening = append(opening, p.tick)
	}
	p.random.Shuffle(len(opening), func(i, j int) { opening[i], opening[j] = opening[j], opening[i] })

	p.linesLeft-- // for the last line
	for _, write := range opening {
		write()
	}
	for p.linesLeft > 0 {
		pick(p.writer, p.kinds...)()
	}
	p.line("console.log('script ends')")
	return p.text.String()
}

type puzzle struct {
	*writer
	linesLeft int            // of output
	used      map[string]int // how many labels of each kind
	kinds     []func()       // the callbacks that may stand anywhere
	nested    int            // how many callbacks schedule another
}

// log returns a call that prints a new label: "timer A", then "timer B".
// Letters, since numbers would suggest an order.
func (p *puzzle) log(kind string) string {
	p.linesLeft--
	p.used[kind]++
	return fmt.Sprintf("console.log('%s %c')", kind, 'A'+p.used[kind]-1)
}

func (p *puzzle) timer()     { p.callback("timer", "setTimeout(", ", 0)") }
func (p *puzzle) immediate() { p.callback("immediate", "setImmediate(", ")") }
func (p *puzzle) tick()      { p.callback("tick", "process.nextTick(", ")") }
func (p *puzzle) then()      { p.callback("then", "Promise.resolve().then(", ")") }

func (p *puzzle) callback(kind, before, after string) {
	log := p.log(kind)
	if p.depth > 0 || p.linesLeft <= 0 || p.nested == 2 || p.oneIn(3) {
		p.line(before + "() => " + log + after)
		return
	}
	p.nested++
	p.block(before+"() => {", "}"+after, func() {
		p.line(log)
		pick(p.writer, p.kinds...)()
	})
}

func (p *puzzle) chain() {
	p.block("Promise.resolve()", "", func() {
		p.linef(".then(() => %s)", p.log("then"))
		p.linef(".then(() => %s)", p.log("then"))
	})
}

func (p *puzzle) executor() {
	p.block("new Promise((resolve) => {", "", func() {
		p.line("resolve()")
		p.line("console.log('executor')")
		p.linesLeft--
	})
	p.linef("}).then(() => %s)", p.log("then"))
}

func (p *puzzle) asyncCall() {
	p.block("async function work() {", "}", func() {
		p.line("console.log('before await')")
		p.line(pick(p.writer, "await null", "await Promise.resolve()"))
		p.line("console.log('after await')")
		p.linesLeft -= 2
	})
	p.line("work()")
}
