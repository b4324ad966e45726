// The order in which the operations on a tree of folders go through it.
const fs = require('fs')
for (const folder of ['t/a/c', 't/b/d']) fs.mkdirSync(folder, { recursive: true })
for (const file of ['t/x', 't/a/y', 't/a/c/z', 't/b/d/w']) fs.writeFileSync(file, '')
console.log(fs.readdirSync('t', { recursive: true }).join())
fs.promises.readdir('t', { recursive: true }).then((names) => {
  console.log(names.join())
  fs.rm('t', { recursive: true }, (...results) => console.log(results, fs.existsSync('t')))
})
