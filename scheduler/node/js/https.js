const client = () => require('http/client').clientOf(https)

const https = (module.exports = require('lazy')(
  { request: (...args) => client().request(...args), get: (...args) => client().get(...args) },
  {
    Agent: () => require('http/agent').HTTPSAgent,
    globalAgent: () => new (require('http/agent').HTTPSAgent)(require('http/agent').usualOptions),
  },
))
