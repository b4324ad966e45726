// The members of Bun that are modelled.
const { promises: files } = require('fs')
const { setTimeout } = require('timers')

class BunFile {
  constructor(name) {
    this.name = name
  }
  text() {
    return files.readFile(this.name, 'utf8')
  }
  json() {
    return this.text().then(JSON.parse)
  }
  exists() {
    return Promise.resolve(require('fs').existsSync(this.name))
  }
}

host.matchReal('node:buffer.Blob.prototype', BunFile.prototype)

module.exports = {
  version: host.runtimeVersion,
  env: require('process').env,
  nanoseconds: () => Math.round(host.now() * 1e6),
  sleep: (until) =>
    new Promise((resolve) => setTimeout(resolve, until instanceof Date ? until.getTime() - Date.now() : until)),
  sleepSync: (ms) => host.spend(Math.max(0, ms) || 0),
  file: (path) => new BunFile(path),
  write: (file, data) => files.writeFile(file.name ?? file, data).then(() => require('buffer').Buffer.byteLength(data)),
}
