package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// A profile is all that sets one server runtime apart, but for its loop.
type profile struct {
	model.Runtime
	nodeVersion    string // what process.version gives
	names          realNames
	dialect        source.Dialect
	imports        loop.ImportTiming
	costs          *costs
	timers         timerPolicy
	immediates     immediatePolicy
	pool           poolPolicy
	ports          portPolicy
	errors         errorPolicy
	fetchedBody    bodyTiming
	preparesStacks bool // Error.prepareStackTrace starts as a function
	library        libraryFlags
	manners        common.Manners
}

// runtime joins a profile to the function that plays a program from its start to its end.
func (p profile) runtime(play func(*host) model.End) loop.Runtime {
	return loop.Runtime{Runtime: p.Runtime, Has: p.names.has, Main: func(l *loop.Thread) model.End { return play(newHost(l, &p)) }}
}

// libraryFlags are where the library departs from Node 24's. Its files read them as require('version').
type libraryFlags struct {
	// Streams
	defaultHighWaterMark int
	manualStreams        bool // they are not destroyed when they end or fail, and emit 'finish' and 'error' synchronously
	leanReads            bool // read() gives one chunk at a time, and an end that nobody waits for is not announced
	earlyVerdicts        bool // those who wait on a destroyed stream are told how it stands, whatever it emits later
	directStreamIterator bool // the iterator is no async generator, and hands over a buffered chunk at once
	unpipeReleases       bool // a source stops waiting for a destination that leaves, even a broken one
	pausesWhenDestroyed  bool // a destroyed stream can still be paused and resumed, with their events

	// Files
	fileChunk, callbackReadChunk int  // the bytes that readFile and writeFile move in one trip
	readsPastEnd                 bool // promises.readFile goes on until a read gives nothing
	wholeFileJobs                bool // readFile and writeFile open, transfer and close in a single trip to the pool
	noTickForClose               bool // readFile on a descriptor spends no tick in place of closing it
	losesDescriptorErrors        bool // readFile's callback is not told why the caller's descriptor cannot be read
	opensAtOnce                  bool // readFile opens its file on the main thread, so a failure needs no trip
	appendsInSteps               bool // appendFile takes three trips, even where writeFile takes one
	stringifiesFileData          bool // writeFile turns any value into a string instead of refusing it
	fewerFileOptions             bool // no signal, flush, throwIfNoEntry or recursive readdir, and mkdir gives no result
	recursiveRmdir               bool // rmdir takes a `recursive` option
	streamsAwaitHandle           bool // a stream on a FileHandle closes only after the handle has
	forgetsClosingDescriptor     bool // a FileHandle's fd is -1 straight after close()
	usesStatx                    bool // a failed stat names the system call statx

	// Sockets and HTTP
	pendingShutdown     bool // a shutdown completes in the pending phase, not when poll finds the socket writable
	socketsSkipPhases   bool // a result that is known at once is given at once, and 'close' is an immediate
	shutsDownAtOnce     bool // ending a socket tells the peer and calls back at once
	noHalfClose         bool // ending a socket ends its reading too
	endsWhenDestroyed   bool // a socket that is destroyed emits 'end'
	acceptedCloseByTick bool // a server's socket that has ended both ways emits 'close' from a tick
	closesOnLastEnd     bool // a socket that has shut down, and then reads the end, closes ahead of the immediates
	readsToEnd          bool // one visit of poll reads a socket's data and then its end
	listensByTimer      bool // a server tells of listening from a timer instead of a tick
	closesServerByTimer bool // and of closing
	keepAliveAgent      bool // HTTP clients ask to keep their connections open
	slowMessageClose    bool // an HTTP message that has arrived takes a tick more to close
	lateSecondEnd       bool // an HTTP message that is ended twice counts as finished only from its 'finish' event on
	joinsChunks         bool // what an HTTP message writes in one go is one chunk
	nativeHTTP          bool // HTTP has rules of its own for queues, upgrades and interim responses, and a fetched body comes whole

	// Ports and async context
	webPorts             bool // postMessage gives nothing, and EventEmitter's rarer methods are not modelled
	portsEmitAfterImport bool // ports have on, once and off only once worker_threads is loaded
	plainAsyncResources  bool // AsyncResource checks no argument
	runRestoresAllStores bool // AsyncLocalStorage's run puts back the whole context, and exit gives the default value
	storesTakeNoOptions  bool // an AsyncLocalStorage has no name or default value
	boundHasNoLength     bool // a function that is bound to a context loses its length

	// Standard input
	stdinByPromises   bool // its events are emitted from promise reactions
	stdinEndsWithData bool // its end comes in the same turn as its last bytes, and 'close' in a tick
	stdinStaysOpen    bool // it emits no 'close' at its end

	// The rest
	terseArgumentErrors     bool   // they have the code in their name, and give only the type of what they received
	olderAssert             bool   // older wording, NaN differs from itself, and an unexpected error is passed on
	plainOnce               bool   // events.once is not async, so it resolves no promise with another
	capturesRejections      bool   // an emitter can turn a listener's rejection into an 'error' event
	reportsMultipleResolves bool   // the process can tell of a promise that is settled twice
	listsActiveResources    bool   // process.getActiveResourcesInfo exists
	callsBackAgain          string // the API whose callback is called once more, with what it threw
	lateSignals             bool   // a signal is not heard in the next poll
	mergesFileEvents        bool   // a watcher's events are not inotify's
	unmeasuredLoop          bool   // eventLoopUtilization gives zeros
	randomBytesAtOnce       bool   // randomBytes needs no pool and calls back in a tick, and randomInt before it returns
	nativeConsole           bool   // the console writes straight to the descriptors, not through process.stdout and stderr
}

func node24Library() libraryFlags {
	return libraryFlags{
		defaultHighWaterMark: 64 << 10, fileChunk: 512 << 10, callbackReadChunk: 512 << 10,
		recursiveRmdir: true, pendingShutdown: true, keepAliveAgent: true, slowMessageClose: true,
		capturesRejections: true, reportsMultipleResolves: true, listsActiveResources: true,
	}
}
