// These callbacks are tasks on every runtime: a throw is an uncaught exception, and not a rejection.
process.on('uncaughtException', (error, origin) => console.log(error.message, origin))
const fail = (name) => () => {
  throw new Error(name)
}
require('zlib').gunzip('not gzip', fail('gunzip'))
setTimeout(() => require('crypto').randomBytes(8, fail('randomBytes')), 150)
