package scheduler

import (
	"context"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// Observe is Record with an observer.
func Observe(ctx context.Context, in Input, observer loop.Observer) (*model.Trace, error) {
	runtime, err := lookUp(in.Runtime)
	if err != nil {
		return nil, err
	}
	trace, recorder := model.NewTrace(runtime.Runtime)
	play(ctx, in, runtime, loop.Config{Recorder: &recorder, Observer: observer})
	return trace, nil
}
