// Surveys a browser, with an instance of each element, each event and the other classes that evtui models.

const survey = new Survey(window)
const tags =
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption center cite
  code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form
  h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark marquee menu
  meta meter nav noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search section
  select slot small source span strong style sub summary sup table tbody td template textarea tfoot th thead time title tr
  track u ul unknown var video wbr`.split(/\s+/)
const samples = [
  ...tags.map((tag) => () => document.createElement(tag)),
  ...Object.getOwnPropertyNames(window)
    .filter((name) => name.endsWith('Event') && /^[A-Z]/.test(name))
    .map((name) => () => new window[name]('sample')),
  ...`AbortController BroadcastChannel Comment DocumentFragment DOMException DOMRect Headers MessageChannel Response
    TaskController Text TextDecoder TextEncoder URLSearchParams XMLHttpRequest`
    .split(/\s+/)
    .map((name) => () => (name === 'BroadcastChannel' ? new window[name]('sample') : new window[name]())),
  ...['MutationObserver', 'ResizeObserver', 'IntersectionObserver'].map((name) => () => new window[name](() => {})),
  ...['style', 'classList', 'childNodes', 'children', 'attributes'].map((name) => () => document.body[name]),
  () => new AbortController().signal,
  () => new TaskController().signal,
  () => new MessageChannel().port1,
  () => new URL(location.href),
  () => new Request(location.href),
  () => document.doctype,
  () => performance.mark('sample'),
]
samples.forEach((make) => survey.sample(attempt(make)))

const styles = []
for (const name in document.body.style) {
  if (typeof document.body.style[name] === 'string' && /^[a-z]+$/i.test(name)) styles.push(`${name},s`)
}
console.log('styles', ...styles.filter((style) => !style.startsWith('cssText,')))
console.log('tags', ...tags.map((tag) => `${tag},f>${document.createElement(tag).constructor.name}`))
const lines = survey.finish(new Map())

// A Worker's globals are only listed. Those that a page has too lead to the page's.
function listWorkerGlobals() {
  const names = new Map()
  for (let holder = self; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      const letter = self[name] === null ? 'z' : { boolean: 'b', undefined: '' }[typeof self[name]] ?? (typeof self[name])[0]
      if (letter && name !== 'constructor') names.set(name, letter)
    }
  }
  postMessage([...names])
}
const busy = setInterval(() => {}, 1000)
new Worker(URL.createObjectURL(new Blob([`(${listWorkerGlobals})()`]))).onmessage = ({ data }) => {
  const isLinked = (name, letter) => /[fo]/.test(letter) && lines.some((line) => line.startsWith(`${name} `))
  const members = data.map(([name, letter]) => `${name},${letter}${name !== 'globalThis' && isLinked(name, letter) ? '>' : ''}`)
  console.log('worker', ...members)
  console.log(lines.join('\n'))
  clearInterval(busy)
}
