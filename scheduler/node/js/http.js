const client = () => require('http/client').clientOf(http)

const http = (module.exports = require('lazy')(
  {
    createServer: (...args) => new http.Server(...args),
    maxHeaderSize: 16384,
    request: (...args) => client().request(...args),
    get: (...args) => client().get(...args),
  },
  {
    METHODS: () => require('http/tables').METHODS,
    STATUS_CODES: () => require('http/tables').STATUS_CODES,
    validateHeaderName: () => require('http/headers').checkName,
    validateHeaderValue: () => require('http/headers').checkValue,
    ClientRequest: () => require('http/client').ClientRequest,
    IncomingMessage: () => require('http/incoming'),
    OutgoingMessage: () => require('http/outgoing'),
    Server: () => require('http/server'),
    ServerResponse: () => require('http/response'),
    Agent: () => require('http/agent').HTTPAgent,
    globalAgent: () => new (require('http/agent').HTTPAgent)(require('http/agent').usualOptions),
  },
))
