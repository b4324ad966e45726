// Shows frames that evtui has drawn already. It knows nothing of panes or queues.

/**
 * @typedef {object} Frame
 * @property {string} name Its fragment in the URL.
 * @property {number} place The text that says where the runs are.
 * @property {number} says The text of its explanation.
 * @property {number[]} lists
 * @property {number[][]} pictures The rows, for each of the widths.
 * @property {boolean} [parts] Here two runs go different ways.
 *
 * @typedef {object} Reel
 * @property {string[]} texts
 * @property {[text: number, classes: number, cells: number][]} stretches
 * @property {number[][]} rows Each is stretches.
 * @property {number[][]} lists Each is texts: a title, and then items.
 * @property {number[]} columns The widths, from the widest.
 * @property {Frame[]} frames
 */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id))
/** @type {Reel} */
const { texts, stretches, rows, lists, columns, frames } = JSON.parse(part('reel').textContent)
const picture = part('picture')
const slider = /** @type {HTMLInputElement} */ (part('slider'))
const last = frames.length - 1
const parting = frames.findIndex((frame) => frame.parts)

let at = 0
let size = 0
let playing = 0
let naming = 0

/** @type {(tag: string, children: (Node | string)[]) => HTMLElement} */
function element(tag, children) {
  const made = document.createElement(tag)
  made.append(...children)
  return made
}

/** @type {(id: number) => HTMLElement} */
function span(id) {
  const [text, classes, cells] = stretches[id]
  const made = element('span', [texts[text]])
  made.className = texts[classes]
  made.style.setProperty('--cells', `${cells}`)
  return made
}

/** @type {(index: number) => void} */
function show(index) {
  at = Math.max(0, Math.min(index, last))
  const frame = frames[at]
  picture.replaceChildren(...frame.pictures[size].map((row) => element('div', rows[row].map(span))))
  part('explanation').textContent = texts[frame.says]
  part('outline').replaceChildren(element('p', [texts[frame.place]]), element('p', [texts[frame.says]]))
  for (const list of frame.lists) {
    const [title, ...items] = lists[list].map((text, n) => element(n ? 'li' : 'h2', [texts[text]]))
    part('outline').append(title, element('ul', items))
  }
  slider.value = `${at}`
  slider.setAttribute('aria-valuetext', texts[frame.place])
  for (const id of ['start', 'back']) part(id).setAttribute('aria-disabled', `${at === 0}`)
  for (const id of ['next', 'end']) part(id).setAttribute('aria-disabled', `${at === last}`)
}

/** @type {(index: number) => void} */
function go(index) {
  show(index)
  // Browsers ignore a page that changes its address on every repeat of a key.
  clearTimeout(naming)
  naming = setTimeout(() => history.replaceState(null, '', `#${frames[at].name}`), 100)
}

/** @type {(on: boolean) => void} */
function play(on) {
  clearInterval(playing)
  part('play').setAttribute('aria-pressed', `${on}`)
  playing = on ? setInterval(() => (at < last ? go(at + 1) : play(false)), 1000) : 0
  if (on) go(at < last ? at + 1 : 0)
}

/** Takes the widest picture that can be read. Cells are whole pixels of the device where they can be, so lines are sharp. */
function fit() {
  const room = Math.min(document.body.clientWidth, 1400) - 8
  const readable = columns.findIndex((count) => room / count >= 7)
  size = readable < 0 ? columns.length - 1 : readable
  const pixels = Math.min(room / columns[size], 9) * devicePixelRatio
  const cell = (pixels < 12 && room / columns[size] < 7 ? pixels : Math.floor(pixels)) / devicePixelRatio
  picture.style.cssText =
    `--columns:${columns[size]};--rows:${Math.max(...frames.map((frame) => frame.pictures[size].length))};` +
    `--cell:${cell}px;--row:${Math.round(cell * 2.1)}px;font-size:100px`
  const sample = element('code', ['0000000000'])
  sample.style.font = 'inherit'
  picture.replaceChildren(sample)
  picture.style.fontSize = `${(1000 * cell) / sample.getBoundingClientRect().width}px`
  show(at)
}

function followAddress() {
  const name = location.hash.slice(1)
  const index = frames.findIndex((frame) => `${frame.name}-`.startsWith(`${name}-`))
  if (index >= 0) show(index)
}

/** @type {Record<string, () => number>} */
const targets = {
  start: () => 0,
  back: () => at - 1,
  next: () => at + 1,
  end: () => last,
  parts: () => (parting < 0 ? at : parting),
  slider: () => slider.valueAsNumber,
}
for (const [id, target] of Object.entries(targets)) {
  part(id).addEventListener(id === 'slider' ? 'input' : 'click', () => {
    play(false)
    go(target())
  })
}
part('play').addEventListener('click', () => play(!playing))

/** @type {Record<string, string>} */
const keys = {
  ArrowLeft: 'back',
  h: 'back',
  ArrowRight: 'next',
  l: 'next',
  Home: 'start',
  End: 'end',
  d: 'parts',
  ' ': 'play',
}
addEventListener('keydown', (event) => {
  const hasOwnUse = /** @type {Element} */ (event.target).matches(event.key === ' ' ? 'button, summary' : 'pre')
  if (!Object.hasOwn(keys, event.key) || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return
  event.preventDefault()
  part(keys[event.key]).click()
})

slider.max = `${last}`
part('parts').hidden = parting < 0
addEventListener('resize', fit)
addEventListener('hashchange', followAddress)
followAddress()
fit()
