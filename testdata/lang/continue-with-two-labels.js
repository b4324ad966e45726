// continue may name any of a loop's labels.
outer: inner: for (let i = 0; i < 3; i++) {
  for (;;) if (i === 0) continue outer; else if (i === 1) continue inner; else break
  console.log('last', i)
}
let turns = 0
a: b: c: do {
  if (++turns < 3) continue a
  console.log('turns', turns)
} while (turns < 3)
console.log(eval('var n = 0; x: y: while (n++ < 2) continue x; n'))
;(async () => {
  one: two: for await (const x of [1, 2]) {
    if (x === 1) continue one
    console.log('awaited', x)
  }
})()
