// How many tasks a module from a data: URL and a javascript: link let pass.
function race(name, start) {
  start(() => console.log(name))
  const step = (n) => (console.log('timer', n), n < 4 && setTimeout(step, 0, n + 1))
  setTimeout(step, 0, 1)
}
const url = (code) => `data:text/javascript,${encodeURIComponent(code)}`
setTimeout(race, 100, 'import', (done) => import(url('1')).then(done))
setTimeout(race, 200, 'nested import', (done) => import(url(`import "${url('2')}"`)).then(done))
setTimeout(race, 300, 'same import', (done) => import(url('1')).then(done))
setTimeout(race, 400, 'link', (done) => {
  window.done = done
  Object.assign(document.createElement('a'), { href: 'javascript:void done()' }).click()
})
const insert = (properties) => document.body.append(Object.assign(document.createElement('script'), properties))
setTimeout(race, 500, 'inline module', (done) => ((window.done = done), insert({ type: 'module', text: 'done()' })))
setTimeout(race, 600, 'importing module', (done) => ((window.done = done), insert({ type: 'module', text: `import "${url('3')}"; done()` })))
setTimeout(race, 700, 'in order', (done) => ((window.done = done), insert({ async: false, src: url('done()') })))
setTimeout(race, 800, 'toggle', (done) => {
  Object.assign(document.body.appendChild(document.createElement('details')), { ontoggle: done, open: true })
})
