// util.parseArgs
const { codedError } = require('errors')

const fault = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message)

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: unknown }} Option */

/** @type {(args: string[], options: Record<string, Option>) => any[]} */
function tokensOf(args, options) {
  const tokens = []
  let index = 0
  function add(name, rawName, inline) {
    const at = index
    const value = inline ?? (options[name]?.type === 'string' && index + 1 < args.length ? args[++index] : undefined)
    const inlineValue = value === undefined ? undefined : inline !== undefined
    tokens.push({ kind: 'option', name, rawName, index: at, value, inlineValue })
  }
  function addShort(letters) {
    const name = Object.keys(options).find((it) => options[it].short === letters[0]) ?? letters[0]
    const rest = letters.slice(1)
    const takesRest = options[name]?.type === 'string'
    add(name, `-${letters[0]}`, (takesRest && rest) || undefined)
    if (rest && !takesRest) addShort(rest)
  }
  for (let over = false; index < args.length; index++) {
    const word = args[index]
    const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word) ?? []
    if (over || !/^-./s.test(word)) tokens.push({ kind: 'positional', index, value: word })
    else if (word === '--') over = tokens.push({ kind: 'option-terminator', index }) > 0
    else if (name) add(name, `--${name}`, inline)
    else addShort(word.slice(1))
  }
  return tokens
}

/** @type {(token: any, option: Option | undefined, allowPositionals: boolean) => void} */
function check({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (!option) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "${rawName}"`
    throw fault('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`)
  }
  const names = `${option.short ? `-${option.short}, ` : ''}--${name}`
  if (option.type === 'string' && value === undefined) {
    throw fault('INVALID_OPTION_VALUE', `Option '${names} <value>' argument missing`)
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw fault('INVALID_OPTION_VALUE', `Option '${names}' does not take an argument`)
  }
  if (!inlineValue && /^-./s.test(value ?? '')) {
    const forms = rawName.startsWith('--') ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`
    const lines = [
      `Option '${rawName}' argument is ambiguous.`,
      `Did you forget to specify the option argument for '${rawName}'?`,
      `To specify an option argument starting with a dash use ${forms}.`,
    ]
    throw fault('INVALID_OPTION_VALUE', lines.join('\n'))
  }
}

module.exports = function parseArgs(config) {
  const { args = require('process').argv.slice(2), strict = true, allowPositionals = !strict } = config ?? {}
  const options = { __proto__: null, ...config?.options }
  const tokens = tokensOf(args, options)
  const values = Object.create(null)
  const positionals = []
  for (const token of tokens) {
    if (token.kind === 'positional' && !allowPositionals) {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`
      throw fault('UNEXPECTED_POSITIONAL', message)
    }
    if (token.kind === 'positional') positionals.push(token.value)
    if (token.kind !== 'option') continue
    const negated = config?.allowNegative && token.name.startsWith('no-') && !options[token.name]
    if (negated) token.name = token.name.slice(3)
    const { name, value = !negated } = token
    if (strict) check(token, options[name], allowPositionals)
    values[name] = options[name]?.multiple ? [...(values[name] ?? []), value] : value
  }
  for (const name in options) if (options[name].default !== undefined) values[name] ??= options[name].default
  return config?.tokens ? { values, positionals, tokens } : { values, positionals }
}
