const { URL, URLSearchParams, percentDecode } = require('web-url')
const { checkType, codedError } = require('errors')

function fileURLToPath(location) {
  const url = location instanceof URL ? location : new URL(checkType(location, 'path', 'string'))
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file')
  return percentDecode(url.pathname)
}

function pathToFileURL(path) {
  const absolute = require('path').resolve(path) + (/.\/$/.test(path) ? '/' : '')
  return new URL(`file://${absolute.replace(/[%?#\\\t\n\r]/g, encodeURIComponent)}`)
}

// The result of the older url.parse.
const Url = /** @type {Callable<Record<string, any>>} */ (
  function () {
    const keys = 'protocol slashes auth host port hostname hash search query pathname path href'
    for (const key of keys.split(' ')) this[key] = null
  }
)

function parse(text, parsesQuery) {
  const [, protocol, authority, pathname, search, hash] = checkType(text, 'url', 'string')
    .trim()
    .replaceAll(' ', '%20')
    .match(/^(?:([a-z][a-z0-9+.-]*:)(?:\/\/([^/?#]*))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is)
  const url = Object.assign(new Url(), {
    protocol: protocol?.toLowerCase() ?? null,
    hash: hash ?? null,
    search: search ?? null,
  })
  if (authority !== undefined) {
    const [, auth, name, port] = authority.match(/^(?:(.*)@)?(.*?)(?::(\d*))?$/s)
    const host = name.toLowerCase()
    Object.assign(url, {
      slashes: true,
      auth: auth ? percentDecode(auth) : null,
      host: port ? `${host}:${port}` : host,
      port: port || null,
    })
    url.hostname = host.replace(/^\[|\]$/g, '')
  }
  url.query = parsesQuery ? require('querystring').parse(search?.slice(1)) : (search?.slice(1) ?? null)
  url.pathname = pathname || (url.host ? '/' : null)
  url.path = (url.pathname ?? '') + (search ?? '') || null
  url.href = format(url)
  return url
}

function format(url) {
  if (url instanceof URL || typeof url === 'string') return typeof url === 'string' ? parse(url).href : url.href
  const lead = (mark, part) => {
    if (!part) return ''
    return part.startsWith(mark) ? part : mark + part
  }
  const protocol = url.protocol?.replace(/:?$/, ':') ?? ''
  const name = /^[^[]*:/.test(url.hostname) ? `[${url.hostname}]` : url.hostname
  const host = url.host || (name ? name + (url.port ? `:${url.port}` : '') : '')
  const slashes = url.slashes || (host && /^(https?|ftp|file|wss?):/.test(protocol)) ? '//' : ''
  const search = url.search || (typeof url.query === 'object' ? require('querystring').stringify(url.query) : '')
  const pathname = slashes ? lead('/', url.pathname) : (url.pathname ?? '')
  const auth = url.auth && host ? `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@` : ''
  return (
    protocol +
    slashes +
    auth +
    host +
    pathname.replace(/[#?]/g, encodeURIComponent) +
    lead('?', search) +
    lead('#', url.hash)
  )
}

function resolve(from, to) {
  const url = new URL(to, new URL(from, 'relative:///'))
  return url.protocol === 'relative:' ? url.pathname + url.search + url.hash : url.href
}

Object.assign(Url.prototype, {
  parse(text, parsesQuery) {
    return Object.assign(this, parse(text, parsesQuery))
  },
  format() {
    return format(this)
  },
  resolve(to) {
    return resolve(format(this), to)
  },
})

const domainToASCII = (domain) => host.parseURL(`ws://${domain}`)?.hostname ?? ''

function domainToUnicode(domain) {
  const ascii = domainToASCII(domain)
  return ascii.includes('xn--') ? host.notModelled('url.domainToUnicode') : ascii
}

module.exports = {
  URL,
  URLSearchParams,
  Url,
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  format,
  parse,
  pathToFileURL,
  resolve,
  urlToHttpOptions: (url) => require('url/options')(url),
}
