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
  bytes() {
    return files.readFile(this.name).then((buffer) => new Uint8Array(buffer))
  }
  arrayBuffer() {
    return files.readFile(this.name).then((buffer) => new Uint8Array(buffer).buffer)
  }
  stream() {
    return this.name === '/dev/stdin' ? require('stdin').newWebStream() : host.notModelled('BunFile.stream')
  }
  exists() {
    return Promise.resolve(require('fs').existsSync(this.name))
  }
}

host.matchReal('node:buffer.Blob.prototype', BunFile.prototype)

module.exports = {
  version: host.runtimeVersion,
  env: require('process').env,
  argv: require('process').argv,
  stdin: new BunFile('/dev/stdin'),
  stdout: new BunFile('/dev/stdout'),
  stderr: new BunFile('/dev/stderr'),
  nanoseconds: () => Math.round(host.now() * 1e6),
  sleep: (until) =>
    new Promise((resolve) => setTimeout(resolve, until instanceof Date ? until.getTime() - Date.now() : until)),
  sleepSync: (ms) => host.spend(Math.max(0, ms) || 0),
  file: (path) => new BunFile(path),
  write: (file, data) => files.writeFile(file.name ?? file, data).then(() => require('buffer').Buffer.byteLength(data)),
}
