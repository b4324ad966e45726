const { percentDecode } = require('web-url')

/** @param {InstanceType<typeof URL>} url */
module.exports = function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.replace(/^\[|\]$/g, ''),
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${percentDecode(username)}:${percentDecode(password)}` }),
  }
}
