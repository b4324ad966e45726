// A file handle that is closed while its streams are open settles after they have closed.
const fs = require('fs')
async function closeUnder(label, makeStreams) {
  const handle = await fs.promises.open('data.txt', 'r+')
  handle.on('close', () => console.log(label, 'handle close event', handle.fd === -1))
  for (const stream of await makeStreams(handle)) {
    for (const name of ['finish', 'close']) stream.on(name, () => console.log(label, 'stream', name))
    stream.on('error', (error) => console.log(label, 'stream error', error.code))
  }
  const closing = handle.close()
  console.log(label, 'asked', handle.fd === -1)
  await closing
  console.log(label, 'settled', handle.fd)
  await new Promise((resolve) => setTimeout(resolve, 20))
}
const soon = () => new Promise((resolve) => setTimeout(resolve, 10))
async function main() {
  fs.writeFileSync('data.txt', 'abc')
  await closeUnder('new reader', (handle) => [handle.createReadStream()])
  await closeUnder('idle reader', async (handle) => [handle.createReadStream(), await soon()].slice(0, 1))
  await closeUnder('writer', (handle) => [handle.createWriteStream()])
  await closeUnder('busy writer', async (handle) => {
    const stream = handle.createWriteStream()
    await soon()
    stream.write('x')
    return [stream]
  })
  await closeUnder('both', (handle) => [handle.createReadStream(), handle.createWriteStream()])
  const handle = await fs.promises.open('data.txt')
  handle.on('close', () => console.log('closed by its stream'))
  handle.createReadStream().on('end', () => console.log('end')).on('close', () => console.log('close', handle.fd)).resume()
}
main()
