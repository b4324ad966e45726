package web

import "github.com/evtui/evtui/scheduler/common"

var chromiumStreams = common.StreamManners{
	DoneComesFirst: true, Iteration: common.IterateStandard,
	TransformStartLag: 2, TransformsCannotCancel: true, RefusesTransformsSlowly: true,
	Pipe: common.PipeManners{ChainsItsEnd: true, WaitsOnlyAfterWrites: true},
	From: common.FromManners{IsAbsent: true},
	Body: common.BodyManners{Pace: common.Pulled, ReadsInTasks: true, SkipsOwnStream: true},
	Blob: common.BlobManners{Pace: common.InTasks},
}

var firefoxStreams = common.StreamManners{
	Adopts:         []string{"source start", "sink start"},
	DoneComesFirst: true, CancelsSlowly: true, Iteration: common.IterateSlowly, TransformsCannotCancel: true,
	Pipe: common.PipeManners{CountsHeldChunk: true, WaitsOnlyAfterWrites: true},
	From: common.FromManners{SyncLag: 2, AsyncLag: 1, AsyncReturnLag: 1},
	Body: common.BodyManners{Pace: common.InTasks, ReadsInTasks: true, SkipsOwnStream: true},
	Blob: common.BlobManners{Pace: common.InTasks},
}
