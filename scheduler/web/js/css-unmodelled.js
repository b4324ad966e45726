// What evtui cannot tell of a style without all of CSS: whether a browser takes a keyword, and how it writes a shorthand.

const { shorthandOf, takesName } = require('css-values')

const colours = `aqua beige black blue brown coral crimson cyan darkblue darkgray darkgreen darkorange darkred fuchsia
  gold gray green grey hotpink indigo ivory khaki lavender lightblue lightgray lightgreen lightgrey lightyellow lime
  magenta maroon navy olive orange pink purple red salmon silver skyblue steelblue tan teal tomato turquoise violet white
  yellow transparent currentcolor`
const lines = 'none solid dashed dotted double'

/** @type {[RegExp, string][]} Keywords that every browser takes, by property. */
const keywords = [
  [/(^|-)color$|^(background|fill|stroke)$/, colours],
  [/^(border(-top|-right|-bottom|-left)?|outline)$/, `${lines} ${colours}`],
  [/^(border|outline).*-style$/, lines],
  [/^display$/, 'none block inline inline-block flex inline-flex grid inline-grid contents list-item table table-cell'],
  [/^position$/, 'static relative absolute fixed sticky'],
  [/^visibility$/, 'visible hidden collapse'],
  [/^overflow(-[xy])?$/, 'visible hidden scroll auto clip'],
  [/^((min-)?(width|height)|top|right|bottom|left|margin(-.*)?|z-index|pointer-events|cursor)$/, 'auto'],
  [/^(max-(width|height)|transform|transition|float|clear|pointer-events|filter|.*-shadow|background-image)$/, 'none'],
  [/^(float|clear|text-align)$/, 'left right'],
  [/^(text-align|align-(items|self|content)|justify-content)$/, 'center start end'],
  [/^font-weight$/, 'normal bold bolder lighter'],
  [/^font-style$/, 'normal italic'],
  [/^text-decoration(-line)?$/, 'none underline line-through'],
  [/^flex-direction$/, 'row column'],
  [/^(box-sizing|background-(clip|origin))$/, 'content-box border-box'],
  [/^cursor$/, 'default pointer wait move text not-allowed'],
]

/** @type {(name: string, value: string) => boolean} */
function hasUnknownKeyword(name, value) {
  if (takesName.test(name) || /^(inherit|initial|unset|revert)$/.test(value)) return false
  const known = keywords.flatMap(([properties, words]) => (properties.test(name) ? words.split(/\s+/) : []))
  return partsOf(value).some((part) => /^-?[a-z][\w-]*$/i.test(part) && !known.includes(part))
}

/** @type {(value: string) => string[]} */
const partsOf = (value) => value.replace(/\(.*?\)/g, '()').split(/,? /)

/** @type {(name: string, value: string) => boolean} Whether a shorthand's parts may be reordered or left out. */
function mayBeRewritten(name, value) {
  const parts = partsOf(value)
  if (/^(margin|padding|inset|gap|overflow|border-(width|style|color|radius))$/.test(name)) {
    return parts.length > 1 && parts.at(-1) === parts[parts.length === 4 ? 1 : 0]
  }
  if (/^border(-top|-right|-bottom|-left)?$/.test(name))
    return !/^[\d.]+\w+ (solid|dashed|dotted|double) \S/.test(value)
  if (name === 'animation' || name === 'flex') return true
  return parts.length > 1 && (shorthandOf(`${name}-`) === name || /-shadow$|^text-decoration$/.test(name))
}

/** @type {(name: string) => string | undefined} */
const familyOf = (name) =>
  /^(top|right|bottom|left)$/.test(name) ? 'inset' : /^(row-|column-)?gap$/.test(name) ? 'gap' : shorthandOf(`${name}-`)

// The fewest longhands that a browser writes as one shorthand, where that is not four.
const fewestToMerge = { background: 8, border: 3, flex: 2, gap: 2, grid: 2, 'list-style': 3, outline: 3, overflow: 2 }

/**
 * Stops the run unless one of a style's properties reads as it was declared.
 * @param {Map<string, string>} values
 * @param {string} name
 * @param {boolean} [inText] Whether it is read as a part of the whole style's text.
 */
function checkReadable(values, name, inText = false) {
  const family = familyOf(name)
  const value = values.get(name)
  const others = family ? [...values.keys()].filter((it) => it !== name && familyOf(it) === family) : []
  const overlaps = others.some(
    (it) => it === family || name.startsWith(`${it}-`) || (value && it.startsWith(`${name}-`)),
  )
  const merges = (inText || value === undefined) && others.length + Number(inText) >= (fewestToMerge[family] ?? 4)
  if (overlaps || merges || (value && mayBeRewritten(name, value))) {
    host.notModelled(['browser.unmodelled.shorthand', name])
  }
  if (value && hasUnknownKeyword(name, value)) {
    host.notModelled(['browser.unmodelled.keyword', name, value])
  }
}

module.exports = { checkReadable }
