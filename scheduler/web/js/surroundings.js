// What a page knows of where it is shown.

class Navigator {}
require('interface').defineInterface(Navigator)

const navigator = Object.assign(new Navigator(), {
  userAgent: host.userAgent(),
  language: 'en-US',
  languages: ['en-US'],
  onLine: true,
  platform: 'Linux x86_64',
  hardwareConcurrency: 4,
})

module.exports = { Navigator, navigator }
