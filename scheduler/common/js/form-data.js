// FormData, and the two ways that a body carries one.
const { Blob, File, chunksOf, join } = require('blob')
const { defineInterface } = require('interface')

function entryOf(name, value, fileName) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`]
  if (value instanceof File && fileName === undefined) return [`${name}`, value]
  return [`${name}`, new File([value], fileName ?? 'blob', { type: value.type })]
}

class FormData {
  #entries = []

  constructor(form) {
    if (form !== undefined) host.notModelled('FormData(form)')
  }
  append(name, value, fileName) {
    this.#entries.push(entryOf(name, value, fileName))
  }
  set(name, value, fileName) {
    const at = this.#entries.findIndex(([other]) => other === `${name}`)
    this.delete(name)
    this.#entries.splice(at < 0 ? Infinity : at, 0, entryOf(name, value, fileName))
  }
  delete(name) {
    this.#entries = this.#entries.filter(([other]) => other !== `${name}`)
  }
  getAll(name) {
    return this.#entries.filter(([other]) => other === `${name}`).map(([, value]) => value)
  }
  get(name) {
    return this.getAll(name)[0] ?? null
  }
  has(name) {
    return this.getAll(name).length > 0
  }
  entries() {
    return this.#entries.map((entry) => [...entry]).values()
  }
  keys() {
    return this.#entries.map(([name]) => name).values()
  }
  values() {
    return this.#entries.map(([, value]) => value).values()
  }
  forEach(callback, self) {
    for (const [name, value] of this.entries()) callback.call(self, value, name, this)
  }
}
FormData.prototype[Symbol.iterator] = FormData.prototype.entries
defineInterface(FormData)

const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`

/** @type {(form: FormData) => { whole: Uint8Array, type: string }} */
function toMultipart(form) {
  const boundary = `----formdata-${host.decode(host.fillRandom(new Uint8Array(9)), 'hex')}`
  const parts = [...form.entries()].flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`
    if (typeof value === 'string') return `${head}\r\n\r\n${value.replace(/\r?\n/g, '\r\n')}\r\n`
    return [
      `${head}; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`,
      value,
      '\r\n',
    ]
  })
  return {
    whole: join(chunksOf(new Blob([...parts, `--${boundary}--\r\n`]))),
    type: `multipart/form-data; boundary=${boundary}`,
  }
}

/** @type {(bytes: Uint8Array, type: string) => FormData} */
function parseForm(bytes, type) {
  const form = new FormData()
  const [, boundary] = /^multipart\/form-data.*boundary="?([^";]+)/i.exec(type) ?? []
  if (/^application\/x-www-form-urlencoded/i.test(type)) {
    for (const [name, value] of new (require('web-url').URLSearchParams)(host.decode(bytes, 'utf8')).entries())
      form.append(name, value)
  } else if (!boundary) {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".')
  }
  for (const part of boundary ? `\r\n${host.decode(bytes, 'latin1')}`.split(`\r\n--${boundary}`).slice(1, -1) : []) {
    const end = part.indexOf('\r\n\r\n')
    const [head, body] = [part.slice(0, end), part.slice(end + 4)].map((it) => host.encode(it, 'latin1'))
    const field = (pattern) => pattern.exec(host.decode(head, 'utf8'))?.[1].replace(/%(22|0D|0A)/g, decodeURIComponent)
    const [name, fileName] = [field(/\bname="(.*?)"/), field(/\bfilename="(.*?)"/)]
    if (end < 0 || name === undefined) throw new TypeError('Failed to parse body as FormData.')
    const file =
      fileName !== undefined && new File([body], fileName, { type: field(/^content-type: *(.*)/im) ?? 'text/plain' })
    form.append(name, file || host.decode(body, 'utf8'))
  }
  return form
}

module.exports = { FormData, parseForm, toMultipart }
