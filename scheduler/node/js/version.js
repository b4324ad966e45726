// Where the library behaves differently from one Node to the next.
const { major } = host

module.exports = {
  // Streams are not destroyed when they end or fail, and emit 'finish' and 'error' synchronously.
  manualStreams: major < 14,
  // read() gives one chunk at a time, and an end that nobody waits for is not announced.
  leanReads: major >= 26,
  // Those who wait on a stream that is already destroyed are told how it stands, whatever it emits later.
  earlyVerdicts: major >= 26,
  // A stream's iterator hands over a buffered chunk at once. Before, it was an async generator.
  directStreamIterator: major >= 26,
  // readFile and writeFile open, transfer and close in a single trip to the thread pool.
  wholeFileJobs: major >= 26,
  // How many bytes readFile and writeFile move in one trip, by the form of the call.
  fileChunks(form) {
    const [read, write] = major < 12 ? [form === 'promise' ? 16384 : 8192, 16384] : [524288, 524288]
    return {
      read: form === 'sync' ? Infinity : read,
      write: form === 'promise' ? write : Infinity,
      readsPastEnd: major < 12 && form === 'promise',
    }
  },
  // writeFile turns any value into a string instead of refusing it.
  stringifiesFileData: major < 14,
  // A socket's shutdown completes in the pending phase. Before, it waited for poll to find the socket writable.
  pendingShutdown: major >= 18,
  // HTTP clients ask to keep their connections open.
  keepAliveAgent: major >= 19,
  // Failed argument checks have the code in their name and give only the type of what they received.
  terseArgumentErrors: major < 12,
  // Resolving a promise with another was avoided in events.once, which was not yet async.
  plainOnce: major < 15,
  // process.getActiveResourcesInfo exists.
  listsActiveResources: major >= 16,
  // readFile opens its file on the main thread, so a failure needs no trip to the pool.
  opensAtOnce: false,
  // appendFile opens, writes and closes in three trips, even where writeFile takes one.
  appendsInSteps: false,
  // randomBytes fills its buffer on the main thread and calls back in a tick, and randomInt before it returns.
  randomBytesAtOnce: false,
  // With no pending or close phase, a result that is known at once is given at once, and 'close' is an immediate.
  socketsSkipPhases: false,
  // A failed stat names the system call statx.
  usesStatx: false,
  // An emitter can turn a listener's rejection into an 'error' event.
  capturesRejections: major >= 12,
  // The process can tell of a promise that is settled twice.
  reportsMultipleResolves: major < 25,
  // assert has its older wording, tells NaN from itself, and passes on an error that it did not expect.
  olderAssert: major < 12,
  // rmdir takes a `recursive` option.
  recursiveRmdir: major >= 12 && major < 25,
  // The console writes straight to the descriptors, not through process.stdout and stderr.
  nativeConsole: false,
  // An HTTP message that has arrived takes a tick more to close.
  slowMessageClose: major < 26,
  // A source stops waiting for a destination that leaves, even one that refused a write by being broken.
  unpipeReleases: major >= 26,
  // fs knows nothing of signal, flush, throwIfNoEntry or a recursive readdir, and mkdir gives no result.
  fewerFileOptions: major < 12,
  // A stream that is destroyed can still be paused and resumed, with their events.
  pausesWhenDestroyed: major < 14,
  // An HTTP message that is ended twice counts as finished only from its 'finish' event on.
  lateSecondEnd: major >= 26,
  // A server tells of listening, or of closing, from a timer instead of a tick.
  listensByTimer: false,
  closesServerByTimer: false,
  // Ending a socket tells the peer and calls back at once.
  shutsDownAtOnce: false,
  // Ending a socket ends its reading too.
  noHalfClose: false,
  // One visit of poll reads a socket's data and then its end.
  readsToEnd: false,
  defaultHighWaterMark: major >= 22 ? 65536 : 16384,
  ...host.facts,
}
