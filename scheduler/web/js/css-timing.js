// Reads what an element's declarations say of its transitions and animations.

const { normalised, computedColour } = require('css-values')

const sides = ['top', 'right', 'bottom', 'left']
const corners = ['top-left', 'top-right', 'bottom-right', 'bottom-left']
/** @type {Record<string, string[]>} The shorthands that give up to four values, and what each stands for. */
const boxes = {
  margin: sides.map((side) => `margin-${side}`),
  padding: sides.map((side) => `padding-${side}`),
  inset: sides,
  'border-color': sides.map((side) => `border-${side}-color`),
  'border-width': sides.map((side) => `border-${side}-width`),
  'border-radius': corners.map((corner) => `border-${corner}-radius`),
}
const easings = {
  ease: [0.25, 0.1, 0.25, 1],
  linear: [0, 0, 1, 1],
  'ease-in': [0.42, 0, 1, 1],
  'ease-out': [0, 0, 0.58, 1],
  'ease-in-out': [0.42, 0, 0.58, 1],
}

/** Splits a value at the commas or spaces that are outside brackets. */
const split = (/** @type {string} */ value, /** @type {',' | ' '} */ at) =>
  value.match(new RegExp(`(?:[^${at}(]|\\((?:[^()]|\\([^()]*\\))*\\))+`, 'g'))?.map((part) => part.trim()) ?? []

/** @param {string} part */
const isTime = (part) => /^-?[\d.]+m?s$/.test(part)
/** @param {string} time */
const milliseconds = (time) => Math.round(parseFloat(time) * (time.endsWith('ms') ? 1e3 : 1e6)) / 1e3

// The longhands of the two shorthands: each one's name, initial value, and the words that are its.
/** @type {Record<string, [string, string, (part: string) => boolean][]>} */
const longhands = { transition: [], animation: [] }
for (const kind in longhands) {
  longhands[kind].push(
    ['duration', '0s', isTime],
    ['delay', '0s', isTime],
    ['timing-function', 'ease', (part) => /^(ease(-in)?(-out)?$|linear\b|step-|steps\(|cubic-bezier\()/.test(part)],
  )
}
longhands.transition.push(
  ['behavior', 'normal', (part) => /^(normal|allow-discrete)$/.test(part)],
  ['property', 'all', () => true],
)
longhands.animation.push(
  ['iteration-count', '1', (part) => /^([\d.]+|infinite)$/.test(part)],
  ['direction', 'normal', (part) => /^(normal|reverse|alternate(-reverse)?)$/.test(part)],
  ['fill-mode', 'none', (part) => /^(forwards|backwards|both)$/.test(part)],
  ['play-state', 'running', (part) => /^(running|paused)$/.test(part)],
  ['name', 'none', () => true],
)

/** @type {(name: string, value: string) => [string, string][]} */
function expand(name, value) {
  if (name in boxes) {
    const [top, right = top, bottom = top, left = right] = split(value, ' ')
    return [top, right, bottom, left].map((part, i) => [boxes[name][i], part])
  }
  if (name === 'background' && /^([a-z]+|rgba?\([^)]*\))$/.test(value))
    return [['background-color', value.replace(/^none$/, 'transparent')]]
  if (!(name in longhands)) return [[name, value]]
  const layers = split(value, ',').map((layer) => split(layer, ' '))
  return longhands[name].map(([longhand, initial, fits]) => {
    const taken = layers.map((parts) => (parts.some(fits) ? parts.splice(parts.findIndex(fits), 1)[0] : initial))
    return [`${name}-${longhand}`, value.includes('var(') ? value : taken.join(', ')]
  })
}

/** An element's declarations, with the shorthands that matter here taken apart. */
class Style {
  /** @type {Map<string, string>} */
  values = new Map()

  /** @param {string} declarations The weakest first. */
  constructor(declarations) {
    const all = [...declarations.matchAll(/([\w-]+)\s*:\s*([^;!]*[^;!\s])\s*(!?)/g)]
    for (const [, name, text] of all.toSorted((x, y) => x[3].length - y[3].length)) {
      const value = normalised(name, text)
      if (value !== null) for (const [longhand, part] of expand(name, value)) this.values.set(longhand, part)
    }
  }

  /** Gives the list that a longhand of `transition` or `animation` holds. */
  list(/** @type {string} */ name) {
    const [kind, longhand] = name.split(/-(.*)/)
    return split(this.values.get(name) ?? longhands[kind].find(([it]) => it === longhand)[1], ',')
  }

  /** Gives each transition or animation that is declared, by its longhands. */
  layers(/** @type {'transition' | 'animation'} */ kind) {
    return this.list(kind === 'animation' ? 'animation-name' : 'transition-property').map((name, i) => {
      /** @param {string} longhand */
      const read = (longhand) => this.list(`${kind}-${longhand}`).at(i % this.list(`${kind}-${longhand}`).length)
      return { name, read, duration: milliseconds(read('duration')), delay: milliseconds(read('delay')) }
    })
  }

  /** Gives a property's value in a form that can be compared, or '' if it is one that nothing moves from. */
  valueOf(/** @type {string} */ name) {
    const value = this.values.get(name) ?? initialValues.find(([names]) => names.test(name))?.[1] ?? ''
    return name.endsWith('color')
      ? (computedColour(value) ?? value)
      : value.replace(/^0$/, name === 'opacity' ? '0' : '0px')
  }
}

/** @type {[RegExp, string][]} */
const initialValues = [
  [/^opacity$/, '1'],
  [/^visibility$/, 'visible'],
  [/^background-color$/, 'transparent'],
  [/color$/, 'black'],
  [/^(transform|translate|rotate|scale|filter|.*-shadow)$/, 'none'],
  [/^(margin|padding)-|-radius$/, '0px'],
  [/^font-size$/, '16px'],
]

/** How far an easing has come at a fraction of its time. */
function eased(/** @type {string} */ easing, /** @type {number} */ fraction) {
  const [x1, y1, x2, y2] =
    easings[easing] ?? /^cubic-bezier\((.*)\)/.exec(easing)?.[1].split(',').map(Number) ?? easings.linear
  /** @type {(a: number, b: number, t: number) => number} */
  const curve = (a, b, t) => 3 * t * (1 - t) * (a * (1 - t) + b * t) + t ** 3
  let t = 0.5
  for (let step = 0.25; step > 1e-4; step /= 2) t += curve(x1, x2, t) < fraction ? step : -step
  return curve(y1, y2, t)
}

module.exports = { Style, boxes, eased, isTime, milliseconds }
