// On some runtimes a callback that throws is called again, with its own error.
const crypto = require('crypto'),
  dns = require('dns')
process.on('uncaughtException', (e, o) => console.log('uncaught', e.message, o))
process.on('unhandledRejection', (e) => console.log('rejection', e.message))
const cb = (n, next) => {
  let c = 0
  return (...a) => {
    console.log(n, ++c, c > 1 ? a[0].message : 'first')
    process.nextTick(() => console.log('tick'))
    Promise.resolve()
      .then(() => console.log('m1'))
      .then(() => console.log('m2'))
      .then(() => console.log('m3'))
    if (c == 1) setTimeout(next, 20)
    throw new Error(n + c)
  }
}
crypto.scrypt(
  'a',
  'b',
  8,
  { N: 16 },
  cb('scrypt', () =>
    crypto.pbkdf2(
      'a',
      'b',
      1,
      8,
      'sha1',
      cb('pbkdf2', () =>
        dns.lookup(
          'localhost',
          cb('lookup', () =>
            dns.lookup(
              '127.0.0.1',
              cb('ip', () => {}),
            ),
          ),
        ),
      ),
    ),
  ),
)
