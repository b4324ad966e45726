package node

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// pipeSize is the most that one read of a pipe gives.
const pipeSize = 64 << 10

// standardInput is descriptor 0: a pipe whose writer has finished.
type standardInput struct{ taken int }

func (in *standardInput) read(l *loop.Thread, into []byte) int {
	if l.Input.Stdin == nil {
		l.Hint(model.NewFact("launch.no-stdin"))
		return 0
	}
	n := copy(into[:min(len(into), pipeSize)], l.Input.ReadStdin(l.Source.Here())[in.taken:])
	in.taken += n
	return n
}
