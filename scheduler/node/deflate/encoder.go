// Package deflate compresses to the very bytes that zlib gives with its usual window and memory.
// Programs print the length of what they compress, and compress/flate makes other choices.
package deflate

// Flush says how much of the input so far must be in the output.
type Flush int

// The kinds of flush, with zlib's numbers.
const (
	NoFlush   Flush = 0
	SyncFlush Flush = 2
	FullFlush Flush = 3 // and what follows refers to nothing before it
	Finish    Flush = 4
)

const (
	shortest, longest = 3, 258 // of a repeat
	window            = 1 << 15
	lookAhead         = longest + shortest + 1 // input that is held back until more comes
	reach             = window - lookAhead
	shortReach        = 4096 // beyond which the shortest repeat is not worth its distance
	blockTokens       = 1<<14 - 1
	firstLazyLevel    = 4
)

// effort is how hard a level looks for repeats. All but tries are lengths of a repeat.
type effort struct {
	good   int // with this in hand, a better one gets a quarter of the tries
	settle int // this is taken without looking one byte further
	enough int // this ends the search
	tries  int
}

var efforts = [...]effort{
	1: {4, 4, 8, 4}, {4, 5, 16, 8}, {4, 6, 32, 32}, {4, 4, 16, 16}, {8, 16, 32, 32}, {8, 16, 128, 128},
	{8, 32, 128, 256}, {32, 128, 258, 1024}, {32, 258, 258, 4096},
}

// A token is a repeat of earlier bytes or, with no distance, the next byte itself.
type token struct{ length, distance int }

var oneByte = token{length: 1}

// An Encoder writes one raw deflate stream.
type Encoder struct {
	effort
	lazy bool

	input   []byte
	at      int   // the next position to search from
	pending token // found at the position before, and kept in case this one has a longer repeat
	index   index

	tokens []token
	start  int // where the block of those tokens begins
	output bitWriter
}

// NewEncoder makes an Encoder for a level from 1 to 9.
func NewEncoder(level int) *Encoder {
	return &Encoder{effort: efforts[level], lazy: level >= firstLazyLevel}
}

// Encode takes more input, and returns the output that is newly complete.
func (e *Encoder) Encode(data []byte, flush Flush) []byte {
	e.input = append(e.input, data...)
	end := len(e.input)
	if flush == NoFlush {
		end -= lookAhead - 1
	}
	for e.at < end {
		if e.lazy {
			e.stepLazily()
		} else {
			e.stepGreedily()
		}
		if len(e.tokens) == blockTokens {
			e.endBlock(false)
		}
	}
	if flush != NoFlush {
		e.flush(flush)
	}
	return e.output.take()
}

func (e *Encoder) flush(flush Flush) {
	if e.pending.length > 0 {
		e.tokens, e.pending = append(e.tokens, e.pending), token{}
	}
	if flush == Finish {
		e.endBlock(true)
		e.output.align()
		return
	}
	if len(e.tokens) > 0 {
		e.endBlock(false)
	}
	writeStored(&e.output, nil, false)
	if flush == FullFlush {
		e.index.floor = e.at
	}
}

func (e *Encoder) stepGreedily() {
	found := e.search(oneByte)
	e.tokens = append(e.tokens, found)
	e.at += found.length
	if found.length > e.settle {
		e.index.next = e.at // the inside of a long repeat is not indexed
	}
}

func (e *Encoder) stepLazily() {
	held, found := e.pending, oneByte
	if held.length < e.settle {
		found = e.search(held)
	}
	if found.length == shortest && found.distance > shortReach {
		found = oneByte
	}
	if held.length >= max(shortest, found.length) {
		e.tokens, e.pending = append(e.tokens, held), token{}
		e.at += held.length - 1
		return
	}
	if held.length > 0 {
		e.tokens = append(e.tokens, oneByte)
	}
	e.pending = found
	e.at++
}

// search finds the nearest of the longest repeats that it has the tries for, if that beats a rival.
func (e *Encoder) search(rival token) token {
	best, toBeat := oneByte, max(rival.length, shortest-1)
	ahead := e.input[e.at:min(e.at+longest, len(e.input))]
	tries := e.tries
	if rival.length >= e.good {
		tries /= 4
	}
	for earlier := range e.index.candidates(e.input, e.at) {
		length := 0
		for length < len(ahead) && e.input[earlier+length] == ahead[length] {
			length++
		}
		if length > toBeat {
			best, toBeat = token{length, e.at - earlier}, length
		}
		if tries--; tries == 0 || best.length >= min(e.enough, len(ahead)) {
			break
		}
	}
	return best
}

func (e *Encoder) endBlock(last bool) {
	b := newBlock(e.tokens, e.input[e.start:])
	b.write(&e.output, last)
	e.tokens, e.start = e.tokens[:0], e.start+len(b.text)
}
