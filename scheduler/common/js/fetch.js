// A simulated fetch. The runtime decides when things arrive:
//   host.request(name, url, receive, request) calls receive({ body, headers, status?, statusText?, arrived? }) or receive({ failure })
//   from a later task, and gives a function that cancels the request. A body is a text, bytes or a ReadableStream;
//   host.readBody(name, arrived, finish) calls finish once a body has been read;
//     `arrived` is when its headers came, if fetched.

const { Content, bytesOf, textOf } = require('body')
const { defineInterface, interfaceName } = require('interface')
const { Headers, fieldsOf, immutable } = require('headers')

/** @type {WeakMap<object, InstanceType<typeof Content>>} */
const bodies = new WeakMap()

/** @type {<T>(holder: any, method: string, convert: (whole: string | Uint8Array) => T) => Promise<T>} */
function read(holder, method, convert) {
  const body = bodies.get(holder)
  return new Promise((resolve, reject) => {
    if (body.isUnusable) {
      const message = require('manners').usedBodyMessage ?? 'Body is unusable: Body has already been read'
      throw new TypeError(message.replace('METHOD', method).replace('CLASS', holder[Symbol.toStringTag]))
    }
    body.signal?.throwIfAborted()
    /** @param {string | Uint8Array} whole */
    const finish = (whole) => {
      try {
        body.signal?.throwIfAborted()
        resolve(convert(whole))
      } catch (error) {
        reject(error)
      }
    }
    body.read(`${holder[Symbol.toStringTag].toLowerCase()}.${method}`, finish, reject)
  })
}

// The read-only properties of each request and response.
const fields = new WeakMap()

function defineFields(Class, names) {
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return fields.get(this)[name]
      },
    })
  }
}

class Body {
  constructor(given, init) {
    const form = given?.[interfaceName] === 'FormData' && require('form-data').toMultipart(given)
    const content = given instanceof Content ? given : Object.assign(new Content(form ? null : given), form)
    const headers = new Headers(init)
    if (content.type && !headers.has('content-type')) headers.set('content-type', content.type)
    fields.set(this, { headers })
    bodies.set(this, content)
  }

  get body() {
    return bodies.get(this).toStream()
  }
  get bodyUsed() {
    return bodies.get(this).isUsed
  }
  text() {
    return read(this, 'text', textOf)
  }
  json() {
    return read(this, 'json', (whole) => JSON.parse(textOf(whole)))
  }
  bytes() {
    return read(this, 'bytes', bytesOf)
  }
  arrayBuffer() {
    return read(this, 'arrayBuffer', (whole) => bytesOf(whole).buffer)
  }
  formData() {
    const type = fields.get(this).headers.get('content-type') ?? ''
    return read(this, 'formData', (whole) => require('form-data').parseForm(bytesOf(whole), type))
  }
  blob() {
    const type = fields.get(this).headers.get('content-type') ?? ''
    return read(this, 'blob', (whole) => new (require('blob').Blob)([whole], { type }))
  }
}

function cloneBody(from) {
  if (bodies.get(from).isUnusable)
    throw new TypeError(`${from[Symbol.toStringTag]}.clone: Body has already been consumed.`)
  return bodies.get(from).clone()
}

// The members of a request that change no order, and what they are unless they are given.
const requestSettings = {
  cache: 'default',
  credentials: 'same-origin',
  destination: '',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
  referrer: 'about:client',
  referrerPolicy: '',
  duplex: 'half',
}

class Request extends Body {
  constructor(input, init) {
    const original = input instanceof Request ? fields.get(input) : { url: input, ...requestSettings }
    const setting = (name) => init?.[name] ?? original[name]
    super(init?.body ?? bodies.get(input)?.handOver(), setting('headers'))
    const { looseBodies, needsDuplex } = require('manners')
    const spelt = `${setting('method') ?? 'GET'}`
    const method = looseBodies || /^(delete|get|head|options|post|put)$/i.test(spelt) ? spelt.toUpperCase() : spelt
    if (needsDuplex && init?.body?.[interfaceName] === 'ReadableStream' && !init.duplex)
      throw new TypeError('RequestInit: duplex option is required when sending a body.')
    const own = Object.assign(fields.get(this), { url: absolute(`${original.url}`), method, signal: setting('signal') })
    for (const name in requestSettings) own[name] = setting(name)
    if (!bodies.get(this).isNull && /^(GET|HEAD)$/.test(method) && !looseBodies) {
      throw new TypeError('Request with GET/HEAD method cannot have body.')
    }
  }

  get signal() {
    return (fields.get(this).signal ??= require('abort').newSignal())
  }
  clone() {
    return new Request(this, { body: cloneBody(this) })
  }
}

function absolute(url) {
  try {
    return new URL(url, host.origin?.()).href
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${url}`, { cause })
  }
}

class Response extends Body {
  constructor(content, init) {
    super(content, init?.headers)
    const { status = 200, statusText = '' } = init ?? {}
    if (!(status >= 200 && status < 600))
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.')
    if (!bodies.get(this).isNull && /^(204|205|304)$/.test(status) && !require('manners').looseBodies)
      throw new TypeError(`Response constructor: Invalid response status code ${status}`)
    Object.assign(fields.get(this), { status: Math.trunc(status), statusText: `${statusText}` })
  }

  static json(value, init) {
    const headers = new Headers(init?.headers)
    if (!headers.has('content-type')) headers.set('content-type', 'application/json')
    return new Response(JSON.stringify(value), { ...init, headers })
  }

  static error() {
    return given(null, {}, { status: 0, type: 'error' })
  }

  static redirect(url, status = 302) {
    if (![301, 302, 303, 307, 308].includes(status)) throw new RangeError(`Invalid status code ${status}`)
    return given(null, { location: absolute(`${url}`) }, { status })
  }

  get ok() {
    const { status } = fields.get(this)
    return status >= 200 && status < 300
  }
  get url() {
    return fields.get(this).url ?? ''
  }
  get type() {
    return fields.get(this).type ?? (this.url ? 'basic' : 'default')
  }
  get redirected() {
    return !!fields.get(this).redirected
  }
  clone() {
    const { headers, ...others } = fields.get(this)
    const copy = given(cloneBody(this), headers, others)
    if (!immutable.has(headers)) immutable.delete(fields.get(copy).headers)
    return copy
  }
}

/** @type {(content: unknown, headers: unknown, others: object) => Response} One that the runtime makes: any status will do. */
function given(content, headers, others) {
  const response = new Response(content, { headers })
  immutable.add(Object.assign(fields.get(response), others).headers)
  return response
}
defineFields(Request, ['method', 'url', 'headers', ...Object.keys(requestSettings)])
defineFields(Response, ['status', 'statusText', 'headers'])
defineInterface(Request, ['method', 'url'])
defineInterface(Response, ['status', 'statusText', 'ok', 'url'])

function fetch(input, init) {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init)
    const { url, method, headers, signal, cache, redirect } = fields.get(request)
    signal?.throwIfAborted()
    if (!/^https?:/.test(url)) host.notModelled(`fetch('${url.split(':')[0]}:…')`)
    const receive = (reply) => {
      if (reply.failure) return reject(reply.failure)
      const content = Object.assign(new Content(reply.body), { type: '', signal, arrived: reply.arrived ?? host.now() })
      const { status = 200, statusText = 'OK', redirected } = reply
      resolve(given(content, reply.headers, { status, statusText, redirected, url: reply.url ?? url }))
    }
    let cancel
    const send = (body) =>
      signal?.aborted ||
      (cancel = host.request('fetch', url, receive, { method, headers: fieldsOf(headers), body, cache, redirect }))
    const content = bodies.get(request)
    if (content.whole !== undefined || !content.stream) send(content.whole ?? '')
    else if (/** @type {any} */ (host).servesLocally?.(url)) send(content.stream)
    else content.read('fetch', send, reject)
    if (signal) {
      require('abort').whenAborted(signal, () => {
        cancel?.(signal.reason)
        reject(signal.reason)
      })
    }
  })
}

module.exports = { fetch, Headers, Request, Response }
