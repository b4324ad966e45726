// A simulated fetch. The runtime decides when things arrive:
//   host.request(name, url, receive, request) calls receive({ body, headers, status?, statusText?, arrived? }) or receive({ failure })
//   from a later task, and gives a function that cancels the request;
//   host.readBody(name, arrived, finish) calls finish once a body has been read;
//     `arrived` is when its headers came, if fetched.

const { defineInterface, interfaceName } = require('interface')
const { Headers } = require('headers')

// For each request and response: its text, whether that was read, and for a fetched one its URL, signal and time of arrival.
const bodies = new WeakMap()

function read(holder, method, convert) {
  const body = bodies.get(holder)
  return new Promise((resolve, reject) => {
    if (body.used) {
      throw new TypeError(`Failed to execute '${method}' on '${holder[Symbol.toStringTag]}': body stream already read`)
    }
    body.used = true
    body.signal?.throwIfAborted()
    host.readBody(`${holder[Symbol.toStringTag].toLowerCase()}.${method}`, body.arrived, () => {
      try {
        body.signal?.throwIfAborted()
        resolve(convert(body.text))
      } catch (error) {
        reject(error)
      }
    })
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
  constructor(content, init) {
    const binary = ArrayBuffer.isView(content) || content instanceof ArrayBuffer
    const headers = new Headers(init)
    if (content != null && !binary && !headers.has('content-type')) {
      const isForm = content[interfaceName] === 'URLSearchParams'
      if (isForm) headers.set('content-type', 'application/x-www-form-urlencoded;charset=UTF-8')
      else if (!require('manners').looseBodies) headers.set('content-type', 'text/plain;charset=UTF-8')
    }
    fields.set(this, { headers })
    bodies.set(this, { text: binary ? new TextDecoder().decode(content) : `${content ?? ''}`, used: false })
  }

  get bodyUsed() {
    return bodies.get(this).used
  }
  text() {
    return read(this, 'text', (text) => text)
  }
  json() {
    return read(this, 'json', (text) => JSON.parse(text))
  }
  bytes() {
    return read(this, 'bytes', (text) => new TextEncoder().encode(text))
  }
  arrayBuffer() {
    return read(this, 'arrayBuffer', (text) => new TextEncoder().encode(text).buffer)
  }
}

function cloneBody(from, to) {
  if (from.bodyUsed) {
    throw new TypeError(`Failed to execute 'clone' on '${from[Symbol.toStringTag]}': body is already used`)
  }
  bodies.set(to, { ...bodies.get(from) })
  return to
}

class Request extends Body {
  constructor(input, init) {
    const { method = 'GET', headers, signal } = { ...(input instanceof Request && fields.get(input)), ...init }
    super(init?.body, headers)
    const url = absolute(`${input instanceof Request ? fields.get(input).url : input}`)
    Object.assign(fields.get(this), { url, method: `${method}`.toUpperCase(), signal })
    if (init?.body != null && /^(get|head)$/i.test(method) && !require('manners').looseBodies) {
      throw new TypeError('Request with GET/HEAD method cannot have body.')
    }
  }

  get signal() {
    return (fields.get(this).signal ??= require('abort').newSignal())
  }
  clone() {
    return cloneBody(this, new Request(this))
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
    Object.assign(fields.get(this), { status: Math.trunc(status), statusText: `${statusText}` })
  }

  static json(value, init) {
    const headers = new Headers(init?.headers)
    if (!headers.has('content-type')) headers.set('content-type', 'application/json')
    return new Response(JSON.stringify(value), { ...init, headers })
  }

  get ok() {
    const { status } = fields.get(this)
    return status >= 200 && status < 300
  }
  get url() {
    return bodies.get(this).url ?? ''
  }
  get type() {
    return this.url ? 'basic' : 'default'
  }
  get redirected() {
    return false
  }
  clone() {
    return cloneBody(this, new Response(null, this))
  }
}
defineFields(Request, ['method', 'url', 'headers'])
defineFields(Response, ['status', 'statusText', 'headers'])
defineInterface(Request, ['method', 'url'])
defineInterface(Response, ['status', 'statusText', 'ok', 'url'])

function fetch(input, init) {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init)
    const { url, method, headers, signal } = fields.get(request)
    signal?.throwIfAborted()
    const cancel = host.request(
      'fetch',
      url,
      (reply) => {
        if (reply.failure) return reject(reply.failure)
        const response = new Response(null, { statusText: 'OK', ...reply })
        Object.assign(bodies.get(response), {
          text: `${reply.body}`,
          url,
          signal,
          arrived: reply.arrived ?? host.now(),
        })
        resolve(response)
      },
      { method, headers, body: bodies.get(request).text },
    )
    if (signal) {
      require('abort').whenAborted(signal, () => {
        cancel()
        reject(signal.reason)
      })
    }
  })
}

module.exports = { fetch, Headers, Request, Response }
