// The classes of zlib can be extended, and used without the pool.
const zlib = require('zlib')
class Counted extends zlib.DeflateRaw {
  push(chunk) {
    if (chunk) console.log('piece', chunk.length > 0)
    return super.push(chunk)
  }
}
const parts = []
new Counted().on('data', (part) => parts.push(part)).on('end', () => console.log(`${zlib.inflateRawSync(Buffer.concat(parts))}`)).end('text')
console.log(zlib.createGzip() instanceof zlib.Gzip, zlib.Gunzip.name)
console.log(`${zlib.gunzipSync(new zlib.Gzip()._processChunk(Buffer.from('at once'), zlib.constants.Z_FINISH))}`)
