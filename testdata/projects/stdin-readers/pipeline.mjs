import { Transform, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
const upper = new Transform({ transform: (chunk, _, done) => done(null, `${chunk}`.toUpperCase()) })
await pipeline(process.stdin, upper, new Writable({ write: (chunk, _, done) => done(console.log(`${chunk}`)) }))
console.log('done')
