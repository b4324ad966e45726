const { runtimeVersion, runtimeName } = host

const facts = {
  hardwareConcurrency: require('os').cpus().length,
  language: 'en-US',
  languages: Object.freeze(['en-US']),
  platform: runtimeVersion ? 'Linux x86_64' : 'linux',
  userAgent: runtimeVersion ? `${runtimeName}/${runtimeVersion}` : `Node.js/${parseInt(host.processFacts.version, 10)}`,
}

class Navigator {}
for (const [name, value] of Object.entries(facts)) {
  Object.defineProperty(Navigator.prototype, name, { get: () => value, enumerable: true, configurable: true })
}

module.exports = { Navigator, navigator: new Navigator() }
