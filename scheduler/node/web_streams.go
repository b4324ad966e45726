package node

import "github.com/evtui/evtui/scheduler/common"

var nodeStreams = common.StreamManners{
	Adopts:    []string{"source start", "sink start", "cancel", "close", "abort", "flush", "transform abort", "read into"},
	LateWrite: "throws", TeeClosesInTick: true, Iteration: common.IterateDirectly, IteratesQueueAtOnce: true,
	ResumesTransformsDirectly: true, DecoderTerminates: true, DoneComesFirst: true,
	Pipe: common.PipeManners{Batches: true, WakesAtOnce: true, SignalLag: 2},
	From: common.FromManners{PullsAgainAtOnce: true},
	Body: nodeBodies,
	Blob: nodeBlobs,
}

var node24Streams = common.StreamManners{
	Adopts: []string{
		"source start", "sink start", "cancel", "close", "abort", "flush", "transform abort", "read into",
		"pull", "write", "transform",
	},
	LateWrite: "throws", TeeClosesInTick: true, Iteration: common.IterateDirectly, DecoderTerminates: true,
	Pipe: common.PipeManners{Batches: true, RechecksWrites: true, ReadLag: 2, SignalLag: 2},
	From: common.FromManners{AwaitsValues: true},
	Body: nodeBodies,
	Blob: nodeBlobs,
}

var (
	nodeBodies = common.BodyManners{Pace: common.ReadyThenClosed, ClonesByTee: true, Lag: 2}
	nodeBlobs  = common.BlobManners{
		Pace: common.PulledThenImmediates, StreamsParts: true, Lag: -1, LagPerPart: 2, ConvertLag: 1,
	}
)

var denoStreams = common.StreamManners{
	Adopts:         []string{"sink start"},
	Relays:         []string{"pull", "cancel", "write", "close", "abort", "transform", "flush"},
	EndsReadsFirst: true, LateWrite: "errors", Iteration: common.IterateRelayed, TextStepsAreAsync: true,
	Pipe: common.PipeManners{AlwaysAwaitsRoom: true, WritesAtOnce: true, RechecksWrites: true, SignalLag: 2},
	From: common.FromManners{AwaitsValues: true, LeavesSyncOpen: true, SyncLag: 1, AsyncLag: 1, AsyncReturnLag: 1},
	Body: common.BodyManners{Pace: common.Ready, Lag: 1, StreamLag: 2},
	Blob: common.BlobManners{Lag: 2, LagPerPart: 4},
}

var bunStreams = common.StreamManners{
	EndsReadsFirst: true, ReleaseAborts: true, BytesNeverPullAgain: true, LateWrite: "errors", TeesSlowly: true,
	Iteration: common.IterateInBatches, TransformStartLag: 1, StartsOutputFirst: true, TransformsCannotCancel: true,
	TextStepsAreAsync: true,
	Pipe:              common.PipeManners{AlwaysAwaitsRoom: true, AwaitsRead: true},
	From:              common.FromManners{IsAbsent: true},
	Body:              common.BodyManners{Pace: common.ReadyUntilAsked, SkipsOwnStream: true, StreamLag: -1},
	Blob:              common.BlobManners{Pace: common.ReadyUntilAsked},
}
