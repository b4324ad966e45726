// What a page knows of where it is shown.

const { notModelled } = require('webidl')

class Navigator {}
const navigator = Object.assign(new Navigator(), {
  userAgent: host.userAgent(),
  language: 'en-US',
  languages: ['en-US'],
  onLine: true,
  platform: 'Linux x86_64',
  hardwareConcurrency: 4,
})
notModelled(
  navigator,
  'clipboard credentials geolocation locks mediaDevices permissions scheduling sendBeacon serviceWorker storage',
  'navigator',
)

module.exports = { Navigator, navigator }
