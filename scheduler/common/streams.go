package common

import "github.com/evtui/evtui/scheduler/engine"

// StreamManners are where a runtime's web streams spend their microtasks. A lag is a number of them. Each was
// fitted to what the real runtime does in testdata/web-streams. The library reads them as require('stream-manners').
type StreamManners struct {
	// A promise from one of these steps is followed by a new promise, which costs two microtasks, or through
	// `then`, which costs one. A step is the name of a source's, sink's or transformer's method, or one of
	// "source start", "sink start", "transform abort" and "read into".
	Adopts, Relays []string

	DoneComesFirst      bool   // in the keys of a read's result
	EndsReadsFirst      bool   // on closing, the waiting reads are answered before `closed` is
	CancelsSlowly       bool   // a cancel's promise takes two more microtasks
	ReleaseAborts       bool   // releaseLock rejects with an AbortError
	BytesNeverPullAgain bool   // a byte stream does not pull because of an enqueue or a response
	LateWrite           string // a write while the sink closes "throws", or "errors" the stream
	TeeClosesInTick     bool   // the branches close in process.nextTick
	TeesSlowly          bool   // they pull again and close a microtask late
	Iteration           Iteration
	IteratesQueueAtOnce bool // a queued chunk does not make the next call wait its turn

	TransformStartLag         int
	StartsOutputFirst         bool // a transform's readable side starts before its writable one
	TransformsCannotCancel    bool // a transformer's `cancel` is never called
	ResumesTransformsDirectly bool // a write that was held back does not pass through a second promise
	RefusesTransformsSlowly   bool // it takes two more microtasks to fail
	TextStepsAreAsync         bool // text streams are transforms whose methods return promises
	DecoderTerminates         bool // a TextDecoderStream ends its output inside `flush`

	Pipe PipeManners
	From FromManners
	Body BodyManners
	Blob BlobManners
}

// An Iteration is how a stream's async iterator answers.
type Iteration string

// The ways to iterate.
const (
	IterateDirectly  Iteration = "direct"   // with the read's own promise, except that the first call waits a microtask
	IterateRelayed   Iteration = "relayed"  // a microtask later, though the next call may begin at once
	IterateStandard  Iteration = "standard" // a microtask later
	IterateSlowly    Iteration = "slow"     // three microtasks later
	IterateInBatches Iteration = "batched"  // from a generator that takes all that is queued
)

// PipeManners are how pipeTo moves chunks.
type PipeManners struct {
	Batches              bool // queued chunks are written at once, and a failed write ends the pipe's wait
	WakesAtOnce          bool // room in the destination is used without waiting for `ready`
	AlwaysAwaitsRoom     bool // `ready` is awaited even if there is room
	WritesAtOnce         bool // a chunk is written inside the enqueue that gives it
	CountsHeldChunk      bool // a chunk counts as being written from when it is read
	ChainsItsEnd         bool // the read or write that meets the end reports it, and the last action is a link in a chain
	AwaitsRead           bool // the end waits for the read under way
	WaitsOnlyAfterWrites bool // the end does not wait if nothing was written
	RechecksWrites       bool // after that wait it looks for a newer write
	ReadLag              int  // from a write to the next read
	SignalLag            int  // once a signal has stopped both streams
}

// FromManners are how ReadableStream.from asks its iterator.
type FromManners struct {
	IsAbsent                          bool
	AwaitsValues                      bool // even those that are not promises
	PullsAgainAtOnce                  bool // inside the enqueue of the last value
	LeavesSyncOpen                    bool // a cancel does not call a plain iterator's `return`
	SyncLag, AsyncLag, AsyncReturnLag int
}

// A Pace is how bytes that are at hand come out of a stream. With none, the stream is not modelled.
type Pace string

// The paces.
const (
	Ready                Pace = "ready"                  // queued and closed from the start
	ReadyThenClosed      Pace = "ready-then-closed"      // and closed a microtask later
	ReadyUntilAsked      Pace = "ready-until-asked"      // and closed a microtask after a pull
	Pulled               Pace = "pulled"                 // all in the first pull
	PulledThenImmediates Pace = "pulled-then-immediates" // one chunk in the first pull, and the rest by setImmediate
	InTasks              Pace = "tasks"                  // a task for each chunk, and one for the end
)

// BodyManners are how the body of a request or response that the program made is read.
type BodyManners struct {
	Pace           Pace
	ReadsInTasks   bool // and so are blobs
	SkipsOwnStream bool // bytes that are at hand are never read through the body's stream
	ClonesByTee    bool // even those, and a request that is made from another pipes its body
	Lag            int  // for bytes at hand
	StreamLag      int  // after a stream's end; negative if that is not modelled
}

// BlobManners are how a blob is read.
type BlobManners struct {
	Pace                        Pace
	StreamsParts                bool // each part that it was made of is a chunk
	Lag, LagPerPart, ConvertLag int  // the last is for all but arrayBuffer
}

// installStreams offers web streams and blobs.
func (s *Shared) installStreams(manners *StreamManners) {
	l := s.loop
	l.Modules.Add("stream-manners", func() engine.Value { return Flags(l.VM, *manners) })
	l.Modules.Add("node:stream/web", func() engine.Value { return l.Library.Require("web-streams") })
	l.Host.Action("markHandled", func(c engine.Call) { c.Arg(0).MarkHandled() })
	l.Globals.Fallback(func(name string) (engine.Value, bool) {
		if file := fileOfStreamGlobal(name); file != "" && (s.Lacks == nil || !s.Lacks(name)) {
			return l.Library.Require(file).Get(name), true
		}
		return engine.Undefined, false
	})
}

func fileOfStreamGlobal(name string) string {
	switch name {
	case "Blob", "File":
		return "blob"
	case "ReadableStream", "ReadableStreamDefaultReader", "ReadableStreamDefaultController",
		"ReadableStreamBYOBReader", "ReadableStreamBYOBRequest", "ReadableByteStreamController",
		"WritableStream", "WritableStreamDefaultWriter", "WritableStreamDefaultController",
		"TransformStream", "TransformStreamDefaultController", "TextEncoderStream", "TextDecoderStream",
		"ByteLengthQueuingStrategy", "CountQueuingStrategy":
		return "web-streams"
	}
	return ""
}
