// Package view turns a stage into cells. [Arrange] gives a [Layout], which says where everything is,
// what a click would hit, and how to draw it. None of that changes the stage or the [State].
//
// Each pane_ file says what one pane holds. Most are lists, which list.go places and draws.
package view

import (
	"github.com/evtui/evtui/model"
)

// The smallest window that the panes fit in.
const MinWidth, MinHeight = 80, 24

// Kind says what a pane shows.
type Kind uint8

// The kinds of pane.
const (
	Source Kind = iota
	Stack
	Queue
	Console
	Timeline
	Variables
	Promises
)

// PaneID names a pane. Those that both sides share have side 0.
type PaneID struct {
	Kind  Kind
	Side  int
	Queue model.Queue
	// Worker is set for a pane of the Worker that stands beside the main thread.
	Worker bool
}

// Shared reports whether the pane follows whichever side is in focus.
func (id PaneID) Shared() bool { return id.Kind == Source || id.Kind >= Variables }

// Inspector says which of the panes that need a replay is open. A wide layout shows both.
type Inspector uint8

// The inspectors.
const (
	NoInspector Inspector = iota
	ShowVariables
	ShowPromises
)

// Choice is what the person has picked in the pane in focus. It belongs to one step.
type Choice struct {
	Made  bool
	Index int          // of an item, or of a source line from 0
	Top   int          // the first one in view
	File  model.FileID // of a source line
}

// State is how the person has asked to see the stage.
type State struct {
	Focus     PaneID
	Choice    Choice
	Frame     int // of the call stack, for the source and the variables
	Zoom      bool
	Inspector Inspector
	Timeline  bool
	Query     string // found in the source
	Tour      int    // the stop of the tour, from 1
	Playing   int    // steps a second, or 0
	// Flight is how far the entries that this step moves have come, between 0 and 1. At 0 they have arrived.
	Flight float64
	// Overflow is set in an exported picture, which has no keys to offer: so many of its rows are only
	// for the end of the explanation.
	Overflow int
	// Sources remembers the highlighting of files.
	Sources Sources
}

// KeepInView moves a window of some rows over a list as little as it takes to hold an index.
func KeepInView(top, index, rows, count int) int {
	return max(0, min(max(top, index-rows+1), index, count-rows))
}
