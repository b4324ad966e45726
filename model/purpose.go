package model

import "cmp"

// Purpose says what a microtask is for, when no await or then in the program stands for it.
type Purpose uint8

// The purposes of the two jobs by which one promise follows another.
const (
	ForResolve      Purpose = iota // a promise was resolved with it; also the purpose of any other task
	ForResult                      // a then or a catch returned it
	ForFinally                     // a finally made it, to wait for its callback
	ForAsyncResult                 // an async function returned it
	ForThenable                    // it is awaited, and is no promise
	ForWrappedAwait                // it is awaited, and the runtime wraps it all the same
	ForCombinator                  // it was given to Promise.race or its like
)

// The purposes of an await that the program does not write.
const (
	ForItem      Purpose = iota + ForCombinator + 1 // for await takes an item
	ForLoopEnd                                      // for await closes its iterator
	ForYield                                        // an async generator yields
	ForGenerator                                    // it returns, delegates or is closed
	ForDisposal                                     // an await using goes out of scope
)

var purposeNames = [...]string{
	"", "result", "finally", "async-result", "thenable", "wrapped-await", "combinator", "item", "loop-end", "yield", "generator",
	"disposal",
}

func (p Purpose) String() string { return cmp.Or(purposeNames[p], "resolve") }
