// Package loop holds what every event loop is made of.
//
// A [Run] has what all of a program's threads share: the [Chooser], the [Limiter] and the recorder. A
// [Thread] has an engine, a [Clock] and its tasks, and a part for each of its other jobs. Threads reach
// each other only through their [Agent]s.
//
// A runtime is a plain function that is handed the main Thread and returns when the program is over.
// Whatever ends a run early unwinds that function with a panic, so it needs no checks of its own.
package loop
