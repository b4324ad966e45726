const { log } = console
for (const event of ['data', 'end', 'close']) {
  process.stdin.on(event, (chunk) => {
    log(event, Buffer.isBuffer(chunk) ? chunk.length : '')
    process.nextTick(log, 'tick')
    Promise.resolve().then(() => log('promise'))
  })
}
log(process.argv.slice(2).join(), process.env.GREETING)
