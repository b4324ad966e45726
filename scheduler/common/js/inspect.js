// util.inspect, which custom inspect methods also receive. The work is done in Go.
function inspect(value, options, depth, colors) {
  const chosen = typeof options === 'boolean' ? { showHidden: options } : { ...options }
  if (depth !== undefined) chosen.depth = depth
  if (colors !== undefined) chosen.colors = colors
  return host.inspect(value, { ...inspect.defaultOptions, ...chosen })
}

const defaults = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
}
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    Object.assign(defaults, options)
  },
})
host.setInspectDefaults(defaults)

inspect.custom = Symbol.for('nodejs.util.inspect.custom')

// Each style's opening and closing SGR code.
inspect.colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
}
'black red green yellow blue magenta cyan white'.split(' ').forEach((name, i) => {
  const bright = i === 0 ? 'gray' : `${name}Bright`
  const background = (it) => `bg${it[0].toUpperCase()}${it.slice(1)}`
  Object.assign(inspect.colors, {
    [name]: [30 + i, 39],
    [background(name)]: [40 + i, 49],
    [bright]: [90 + i, 39],
    [background(bright)]: [100 + i, 49],
  })
})
Object.assign(inspect.colors, { grey: Reflect.get(inspect.colors, 'gray') })

module.exports = inspect
