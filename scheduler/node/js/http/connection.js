// One client's connection to an HTTP server: its requests in turn, until it closes or is upgraded.
const Parser = require('http/parser')
const { STATUS_CODES } = require('http/tables')
const { subscribe } = require('stream/pipe')
const { keepAliveAgent, leanReads, manualStreams, nativeHTTP } = require('version')

const statusOfFault = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 }

module.exports = class Connection {
  #server
  #classes
  #parser
  #unsubscribe
  #request
  #unanswered = [] // responses, in the order of asking. Only the first may write.
  #waitsForNext = false
  #began = 0 // when the request that is arriving did
  #deadline

  /** @type {(server: HTTPServer, socket: NetSocket, classes: Record<string, any>) => void} */
  constructor(server, socket, classes) {
    this.#server = server
    this.#classes = classes
    this.socket = Object.assign(socket, { server })
    this.#parser = new Parser('requests', {
      head: (line, rawHeaders) => this.#head(line, rawHeaders),
      body: (bytes) => {
        this.#request._receive(bytes)
        this.#parser.suspend(() => socket.destroyed || this.#feed(bytes.subarray(0, 0)))
      },
      complete: (trailers) => this.#request?._finish(trailers),
      fault: (error) => this.#fail(error),
    })
    if (server.timeout) socket.setTimeout(server.timeout)
    this.#unsubscribe = subscribe([
      [socket, 'data', (bytes) => this.#feed(bytes)],
      [socket, 'end', () => this.#ended()],
      [socket, 'timeout', () => this.#timeOut()],
      [socket, 'error', (error) => this.#fail(error)],
      [socket, 'close', () => this.#closed()],
    ])
  }

  get idle() {
    return this.#unanswered.length === 0 && !this.#parser.busy
  }

  #feed(bytes) {
    if (!this.#parser.busy) this.#began = host.now()
    this.#parser.feed(bytes)
    this.#watchDeadline()
  }

  #ended() {
    this.#parser.finish()
    if (this.socket.writable) this.socket.end()
  }

  // The server looks for slow requests only now and then. A timer stands for the look that would find this one.
  #watchDeadline() {
    const { clearTimeout, setTimeout } = require('timers')
    const { headersTimeout, requestTimeout, connectionsCheckingInterval: interval, _listeningSince } = this.#server
    const allowed = this.#request?.complete === false ? requestTimeout : headersTimeout || requestTimeout
    clearTimeout(this.#deadline)
    if (!this.#parser.busy || !allowed || !keepAliveAgent) return
    const due = _listeningSince + Math.ceil((this.#began + allowed - _listeningSince) / interval) * interval
    const requestTimedOut = () =>
      this.#fail(require('errors').codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'))
    this.#deadline = setTimeout(requestTimedOut, due - host.now()).unref()
  }

  #head(line, rawHeaders) {
    const server = this.#server
    const [, method, url, minor] = line.match(/^(\S+) (\S+) HTTP\/1\.([01])$/)
    if (url.length + rawHeaders.join('').length > (server.maxHeaderSize ?? 16384)) {
      return this.#parser.fail('HEADER_OVERFLOW', 'Header overflow')
    }
    if (this.#waitsForNext) this.socket.setTimeout(server.timeout)
    this.#waitsForNext = false
    const request = Object.assign(new this.#classes.IncomingMessage(this.socket), { method, url })
    this.#request = request._begin(minor, rawHeaders)
    request.upgrade = method === 'CONNECT' || (request.upgrade && !!server.shouldUpgradeCallback(request))
    if (nativeHTTP && (request.upgrade || request.headers.expect)) host.notModelled(['packages.http-handshake'])
    if (request.upgrade) return this.#handOver(method === 'CONNECT' ? 'connect' : 'upgrade')
    const framing = request._framing(0)
    const response = new this.#classes.ServerResponse(request)
    response.shouldKeepAlive &&= request._keepsAlive
    response._keepAliveTimeout = server.keepAliveTimeout
    response.on('finish', () => this.#responded(request, response))
    if (this.#unanswered.push(response) === 1) response._assign(this.socket)
    this.#dispatch(request, response)
    return framing
  }

  #dispatch(request, response) {
    const server = this.#server
    const { expect, host: name } = request.headers
    if (name === undefined && request.httpVersionMinor === 1 && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end()
    } else if (expect === undefined) server.emit('request', request, response)
    else if (!/100-continue/i.test(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end()
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue()
      server.emit('request', request, response)
    }
  }

  // Gives the socket to the program, with what has arrived beyond the head.
  #handOver(event) {
    const request = this.#request
    this.#request = undefined
    this.#unsubscribe()
    this.#server._served.delete(this)
    this.socket.readableFlowing = null
    request._finish()
    if (!this.#server.emit(event, request, this.socket, this.#parser.takeRest())) this.socket.destroy()
    return 0
  }

  #responded(request, response) {
    const { socket } = this
    this.#unanswered.shift()
    response.socket = socket._httpMessage = null
    if (!request._consuming) request.resume()
    if (request.complete && leanReads) request.read(0)
    if (!manualStreams) {
      host.nextTick(function emitClose() {
        response._close()
      })
    }
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server
    if (!response.shouldKeepAlive) (socket.destroySoon ?? socket.end).call(socket)
    else if (this.#unanswered.length > 0) this.#unanswered[0]._assign(socket)
    else if (keepAliveTimeout && socket.setTimeout) {
      this.#waitsForNext = true
      socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer)
    }
  }

  #timeOut() {
    const listeners = [this.#request?.complete === false && this.#request, this.#unanswered[0], this.#server]
    if (!listeners.map((it) => it && it.emit('timeout', this.socket)).includes(true)) this.socket.destroy()
  }

  #fail(error) {
    const { socket } = this
    if (this.#server.emit('clientError', error, socket)) return
    const status = statusOfFault[error.code] ?? 400
    if (socket.writable && !this.#unanswered[0]?._headerSent) {
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`)
    }
    socket.destroy()
  }

  #closed() {
    require('timers').clearTimeout(this.#deadline)
    this.#server._served.delete(this)
    for (const response of this.#unanswered) response.req._cutShort()
    this.#unanswered[0]?._close()
  }
}
