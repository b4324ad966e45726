// Node loads this file first, in every process and Worker. It must parse on a Node of any age.
'use strict'

const OLDEST = 20

if (parseInt(process.versions.node, 10) < OLDEST) {
  require('fs').writeFileSync(require('path').join(__dirname, 'too-old'), process.versions.node, { mode: 0o600 })
} else if (require('./log').open()) {
  require('./maps').watch()
  require('./process').watch()
  require('./resources').watch()
  require('./promises').watch()
  require('./log').startScript()
}

for (const file of Object.keys(require.cache)) {
  if (require('path').dirname(file) === __dirname) delete require.cache[file]
}
