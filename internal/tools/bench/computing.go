//go:build linux

package main

import (
	"fmt"
	"slices"
)

// computingPrograms block the loop as tutorials do.
var computingPrograms = []program{
	{title: "Loop of a billion turns", file: "billion.js", headline: true, size: 1_000_000_000,
		source: counted("let odd = 0\nfor (let i = 0; i < N; i++) odd += i & 1\n" + done)},
	{title: "`fib(41)`", file: "fib41.js", headline: true, size: 41,
		source: counted("const fib = k => k < 2 ? k : fib(k - 1) + fib(k - 2)\nfib(N)\n" + done)},
	{title: "Primes by trial division", file: "primes.js", size: 3_000_000, source: counted(`function isPrime(n) {
  for (let d = 2, last = Math.sqrt(n); d <= last; d++) if (n % d === 0) return false
  return true
}
const primes = []
for (let n = 2; n < N; n++) if (isPrime(n)) primes.push(n)
` + done)},
	{title: "Square roots in an async function", file: "roots.js", size: 300_000_000, source: counted(`(async () => {
  let sum = await 0
  for (let i = 0; i < N; i++) sum += Math.sqrt(i)
  console.log(sum, 2)
})()`)},
	{title: "Three nested loops", file: "nested.js", size: 1000, source: counted(`var count = 0
for (var i = 0; i < N; i++) for (var j = 0; j < N; j++) for (var k = 0; k < N; k++) count++
` + done)},
	{title: "A string's hash", file: "hash.js", size: 5_000_000, source: counted(`const text = 'The quick brown fox jumps over the lazy dog'
let hash = 0
for (let round = 0; round < N; round++) {
  for (let i = 0; i < text.length; i++) hash = (hash << 5) - hash + text.charCodeAt(i) | 0
}
` + done)},
	{title: "A sieve in a typed array", file: "sieve.js", size: 50_000_000, source: counted(`const marks = new Uint8Array(N)
for (let i = 2; i * i < N; i++) if (!marks[i]) for (let j = i * i; j < N; j += i) marks[j] = 1
` + done)},
	{title: "A queue of 100,000, shifted", file: "shift.js", size: 100_000,
		source: counted("const queue = Array.from({ length: N }, (_, i) => i)\nwhile (queue.length) queue.shift()\n" + done)},
}

// computingTargets compares with Node the programs that compute, and those that make promises in bulk.
func (r results) computingTargets() []target {
	worst := func(commands int, chosen func(file string) bool) (times float64) {
		for _, costs := range slices.Concat(r.commands, r.others) {
			if chosen(costs.file) {
				for _, c := range costs.full[:commands] {
					times = max(times, float64(c.time)/float64(costs.node.time))
				}
			}
		}
		return times
	}
	computing := worst(len(runAndRecord), func(file string) bool {
		return slices.ContainsFunc(computingPrograms, func(p program) bool { return p.file == file })
	})
	promises := worst(1, func(file string) bool { return slices.Contains([]string{"awaits.js", "chain.js", "all.js"}, file) })
	return []target{{
		"Blocking the loop by computing, recorded or not", "3 times Node's time",
		fmt.Sprintf("%.1f times at worst", computing), computing <= 3,
		"Compiled code checks each guess and counts each statement, and wazero optimises less than V8.",
	}, {
		"100,000 awaits, thens, or items of `Promise.all`", "2 times Node's time",
		fmt.Sprintf("%.1f times at worst", promises), promises <= 2,
		"A waiting promise takes QuickJS several hundred bytes, and a third of the time goes to getting fresh pages.",
	}}
}
