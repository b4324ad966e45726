import fs from 'node:fs'
const start = Buffer.alloc(2)
console.log(fs.readSync(0, start), `${start}`, JSON.stringify(fs.readFileSync(0, 'utf8')))
console.log(JSON.stringify(await fs.promises.readFile('/dev/stdin', 'utf8')), fs.fstatSync(0).isFIFO())
