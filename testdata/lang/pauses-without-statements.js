// An await can follow another with no statement between them, and a then can be given a promise's own resolve.
const after = (n, value) => (n === 0 ? Promise.resolve(value) : after(n - 1, value).then((x) => x))
async function sum(a, b) {
  console.log('sum', (await a) + (await b))
}
sum(after(1, 1), after(4, 2))
async function* items() {
  yield 'first'
  yield after(5, 'second')
}
items().return(after(2, 'unstarted')).then((result) => console.log(result.value))
const started = items()
started.next()
started.next().then((result) => console.log(result.value))
new Promise((resolve, reject) => after(1, 'passed on').then(resolve, reject)).then(console.log)
new Promise((resolve, reject) => Promise.reject('refused').then(resolve, reject)).catch(console.log)
