const { Buffer } = require('buffer')

async function buffer(stream) {
  const chunks = []
  for await (const chunk of stream) chunks.push(Buffer.from(chunk))
  return Buffer.concat(chunks)
}

async function text(stream) {
  const decoder = new (require('encoding').TextDecoder)()
  let all = ''
  for await (const chunk of stream) all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true })
  return all + decoder.decode()
}

module.exports = {
  buffer,
  blob: async (stream) => new (require('blob').Blob)([await buffer(stream)]),
  text,
  arrayBuffer: async (stream) => new Uint8Array(await buffer(stream)).buffer,
  json: async (stream) => JSON.parse(await text(stream)),
}
