// Carries a fetch to a server that the program itself runs, over connections that it keeps for the next one.
const { Buffer } = require('buffer')
const { joinedFields, linesOf, pairsOf } = require('http/headers')
const Parser = require('http/parser')
const Unread = require('http/unread')
const { isLocal } = require('net/address')
const { subscribe } = require('stream/pipe')
const { nativeHTTP } = require('version')
const { URL } = require('web-url')

const maxRedirects = 20
const idleMargin = 2000 // short of the time for which a server says that it keeps a connection
const mostUnread = 65536
const usualHeaders = {
  connection: 'keep-alive',
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': host.runtimeVersion ? `${host.runtimeName}/${host.runtimeVersion}` : 'node',
}

/** @typedef {InstanceType<typeof URL>} Address */
/** @typedef {{ socket?: NetSocket, busy?: boolean }} Line */

/** @type {Map<string, Line[]>} By host and port. */
const pools = new Map()

const nameOf = (url) => url.hostname.replace(/^\[|\]$/g, '')
const closedByPeer = () =>
  Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' })

/** @type {(url: Address) => Line} Takes the first line that is free, even if it has to connect again. */
function takeLine(url) {
  if (url.protocol === 'https:') host.notModelled(['unmodelled.local-https'])
  const lines = pools.get(url.host) ?? []
  if (lines.every((it) => it.busy)) pools.set(url.host, lines).get(url.host).push({})
  const line = Object.assign(
    lines.find((it) => !it.busy),
    { busy: true },
  )
  if (line.socket?.writable) line.socket.setTimeout(0).ref()
  else {
    const socket = (line.socket = require('net').connect(url.port || 80, nameOf(url)))
    socket.on('error', () => {}).on('timeout', () => socket.destroy())
  }
  return line
}

/** @typedef {{ method: string, headers: Iterable<[string, string]>, body: any, cache: string, redirect: string, redirects?: number }} Asked */

// One request and its response.
class Exchange {
  #url
  #asked
  #receive
  #line
  #socket
  #unsubscribe
  #reply // from its head until the program has it
  #answered = false
  #over = false
  #keepsAlive = true
  #idleLimit = 4000
  #unread = new Unread(() => this.#over || this.#socket.resume())
  /** @type {{ write(chunk: Uint8Array): void, end(): void, destroy(error: unknown): void }} Or what decodes for it. */
  #sink = this.#unread
  /** @type {Exchange | undefined} */
  #next

  /** @type {(url: Address, asked: Asked, receive: (reply: Reply) => void) => void} */
  constructor(url, asked, receive) {
    this.#url = url
    this.#asked = asked
    this.#receive = receive
    this.#line = takeLine(url)
    const socket = (this.#socket = this.#line.socket)
    const parser = new Parser('responses', {
      head: (line, rawHeaders) => this.#head(line, rawHeaders),
      body: (bytes) => this.#sink.write(bytes),
      fault: (error) => this.#fail(error),
      complete: () => (this.#reply || this.#answered) && this.#complete(),
    })
    const ended = () => {
      parser.finish()
      if (this.#reply && this.#over) this.#answer()
      this.#fail(closedByPeer())
    }
    const feed = (bytes) => {
      parser.feed(bytes)
      if (this.#reply && (this.#over || !nativeHTTP)) this.#answer()
      this.#unread.offer()
      if (!this.#over && !this.#reply && this.#unread.length > mostUnread) socket.pause()
    }
    this.#unsubscribe = subscribe([
      [socket, 'data', feed],
      [socket, 'end', ended],
      [socket, 'error', (error) => this.#fail(error)],
    ])
    this.#send().catch((error) => this.#fail(error))
  }

  async #send() {
    const { method, headers, body, cache } = this.#asked
    const { host: authority, pathname, search } = this.#url
    const bytes = body?.getReader ? undefined : Buffer.from(body ?? '')
    const fields = { host: authority, connection: '', ...Object.fromEntries(headers) }
    const isConditional = Object.keys(fields).some((name) => /^if-(modified|unmodified|none|match|range)/.test(name))
    const uncached = isConditional || /^(no-store|reload)$/.test(cache)
    const added = { ...usualHeaders, ...(uncached && { pragma: 'no-cache', 'cache-control': 'no-cache' }) }
    added['accept-encoding'] = 'range' in fields ? 'identity' : 'gzip, deflate'
    for (const name in added) fields[name] ||= added[name]
    if (!bytes) fields['transfer-encoding'] = 'chunked'
    else if (bytes.length > 0 || /^(POST|PUT|PATCH)$/.test(method)) fields['content-length'] = bytes.length
    const head = Buffer.from(`${method} ${pathname}${search} HTTP/1.1\r\n${linesOf(pairsOf(fields))}\r\n`, 'latin1')
    this.#socket.write(bytes ? Buffer.concat([head, bytes]) : head)
    if (bytes) return
    for await (const chunk of body) {
      const piece = Buffer.from(chunk)
      if (this.#over) return void this.#socket.destroy()
      if (piece.length > 0)
        this.#socket.write(`${piece.length.toString(16)}\r\n${piece.toString('latin1')}\r\n`, 'latin1')
    }
    this.#socket.write('0\r\n\r\n')
  }

  #head(line, rawHeaders) {
    const [, code, statusText] = line.match(/^HTTP\/1\.[01] (\d{3}) ?(.*)/)
    if (Number(code) < 200) return 0
    const fields = joinedFields(rawHeaders)
    const empty = this.#asked.method === 'HEAD' || /^(204|205|304)$/.test(code)
    const length = /chunked/i.test(fields['transfer-encoding'])
      ? 'chunked'
      : Number(fields['content-length'] ?? Infinity)
    const [, seconds] = /timeout=(\d+)/.exec(fields['keep-alive']) ?? []
    if (seconds) this.#idleLimit = Number(seconds) * 1000 - idleMargin
    this.#keepsAlive = (empty || length !== Infinity) && !/close/i.test(fields.connection) && this.#idleLimit > 0
    this.#reply = { status: Number(code), statusText, headers: pairsOf(rawHeaders), fields, empty }
    return empty ? 0 : length
  }

  // The connection is free only from the next immediate on, so a fetch that follows at once makes another.
  #complete() {
    const socket = this.#socket
    this.#over = true
    this.#unsubscribe()
    this.#sink.end()
    if (!this.#keepsAlive) return this.#hangUp()
    const freeConnection = () => {
      this.#line.busy = false
      socket.setTimeout(this.#idleLimit).unref()
    }
    require('timers').setImmediate(freeConnection)
  }

  #answer() {
    const { fields, empty, ...reply } = this.#reply
    const { redirect, redirects = 0 } = this.#asked
    this.#reply = undefined
    this.#answered = true
    if (/^30[12378]$/.test(reply.status) && fields.location && redirect !== 'manual')
      return this.#follow(reply.status, fields.location)
    const body = empty ? null : this.#body(fields['content-encoding'])
    this.#receive({ ...reply, body, url: this.#url.href.replace(/#.*/, ''), redirected: redirects > 0 })
  }

  /** @param {string} [encoding] */
  #body(encoding) {
    if (/br|zstd/i.test(encoding)) host.notModelled(['unmodelled.option', encoding, 'Content-Encoding'])
    const compressed = /gzip|deflate/i.test(encoding)
    if (this.#over && !compressed) return this.#unread.take()
    if (compressed) {
      const encoded = this.#unread
      const plain = (this.#unread = new Unread(encoded.onWanted))
      this.#sink = /** @type {any} */ (require('zlib'))
        .createUnzip()
        .on('data', (bytes) => plain.write(bytes).offer())
        .on('end', () => plain.end())
        .on('error', (cause) => plain.destroy(new TypeError('terminated', { cause })))
      if (encoded.length > 0) this.#sink.write(encoded.take())
      if (this.#over) this.#sink.end()
    }
    return this.#unread.toStream(() => this.cancel(undefined))
  }

  /** @type {(status: number, location: string) => void} */
  #follow(status, location) {
    const { method, headers, body, redirect, redirects = 0 } = this.#asked
    const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST'
    const refuse = (message) => this.#receive({ failure: new TypeError('fetch failed', { cause: new Error(message) }) })
    if (redirect === 'error') return refuse('unexpected redirect')
    if (redirects === maxRedirects) return refuse('redirect count exceeded')
    if (!URL.canParse(location, this.#url) || (body?.getReader && status !== 303)) return refuse('')
    const url = new URL(location, this.#url)
    if (!isLocal(nameOf(url))) host.notModelled(['packages.redirect', url.host])
    const dropped = [
      ...(becomesGet ? ['content-type', 'content-length'] : []),
      ...(url.origin === this.#url.origin ? [] : ['authorization', 'cookie']),
    ]
    const kept = [...headers].filter(([name]) => !dropped.includes(name))
    const asked = {
      ...this.#asked,
      ...(becomesGet && { method: 'GET', body: null }),
      headers: kept,
      redirects: redirects + 1,
    }
    this.#next = new Exchange(url, asked, this.#receive)
  }

  #fail(cause) {
    if (this.#over) return
    if (!this.#answered) this.#receive({ failure: new TypeError('fetch failed', { cause }) })
    this.cancel(new TypeError('terminated', { cause }))
  }

  /** @param {unknown} reason What a reader of the body is told. */
  cancel(reason) {
    this.#next?.cancel(reason)
    this.#sink.destroy(reason)
    if (this.#over) return
    this.#over = true
    this.#unsubscribe()
    this.#hangUp()
  }

  #hangUp() {
    this.#socket.destroy()
    this.#line.busy = false
  }
}

/** @param {string} url */
exports.isLocal = (url) => isLocal(nameOf(new URL(url)))

/** @type {(url: string, receive: (reply: Reply) => void, asked: Asked) => Function} Gives what cancels the request. */
exports.fetch = (url, receive, asked) => {
  const exchange = new Exchange(new URL(url), asked, receive)
  return (reason) => exchange.cancel(reason)
}
