package recording

import (
	"strings"
	"sync"
	"time"

	"github.com/evtui/evtui/model"
)

// jobID counts from 1. 0 is none.
type jobID int32

// job is what will be a task, if it is shown.
type job struct {
	due     time.Duration
	cause   jobID // the one that made it, or the handle that it is a callback of
	carries jobID // whose mark it takes
	after   jobID // whose result it waits for
	next    jobID // that waits for the same promise
	turn    int32 // of the loop in which a macrotask starts

	site      siteID
	root      siteID // the nearest site, here or among its causes, that has a place in the person's code
	ran       siteID // where their code was seen while it ran
	kind      jobKind
	certainty certainty
	traits    traits
}

type jobKind uint8

const (
	jobReaction jobKind = iota // to a promise: a then or an await
	jobThenable
	jobOrphan
	jobMicrotask
	jobTick
	jobScript
	jobModule
	jobListener // of the process
	jobTimer
	jobImmediate
	jobRequest
	jobHandle // never runs, but waits for as long as it is open
	jobSignal // a callback of a handle
	jobClose
)

func (k jobKind) isMicrotask() bool { return k <= jobMicrotask }
func (k jobKind) isMacrotask() bool { return k >= jobTimer }

func (k jobKind) queue() model.Queue {
	return [...]model.Queue{
		jobReaction: model.Microtasks, jobThenable: model.Microtasks, jobOrphan: model.Microtasks, jobMicrotask: model.Microtasks,
		jobTick: model.Ticks, jobTimer: model.Timers, jobImmediate: model.Check, jobRequest: model.IO, jobSignal: model.IO, jobClose: model.Close,
	}[k]
}

func (k jobKind) phase() model.Phase {
	switch k {
	case jobTimer:
		return model.PhaseTimers
	case jobImmediate:
		return model.PhaseCheck
	case jobClose:
		return model.PhaseClose
	}
	return model.PhasePoll
}

type traits uint8

const (
	own      traits = 1 << iota // the person's code scheduled it
	notable                     // it is shown though it is not their own
	skipped                     // it only passed a result on
	woke                        // the loop slept before it
	adopts                      // it copies the result of a promise that another follows
	returned                    // of a thenable job: a callback returned the thenable
	inFinally
	ranGuessed // its ran is inferred
)

func (j *job) is(t traits) bool { return j.traits&t != 0 }

// siteType is what a site's Type says of the jobs that are made there.
type siteType struct {
	kind     jobKind
	name     string // of the task, unless the site's API says
	callback string // the name of a handle's callbacks
}

var siteTypes = sync.OnceValue(func() map[string]siteType {
	return map[string]siteType{
		"":                    {kind: jobReaction, name: model.NameEngine},
		"promise":             {kind: jobReaction, name: model.NameEngine},
		"then":                {kind: jobReaction, name: "then"},
		"await":               {kind: jobReaction, name: model.NameAwait},
		"Microtask":           {kind: jobMicrotask, name: "queueMicrotask"},
		"TickObject":          {kind: jobTick, name: "nextTick"},
		"Timeout":             {kind: jobTimer, name: "setTimeout"},
		"Interval":            {kind: jobTimer, name: "setInterval"},
		"Immediate":           {kind: jobImmediate, name: "setImmediate"},
		"TCPCONNECTWRAP":      {kind: jobRequest, name: "socket connect"},
		"PIPECONNECTWRAP":     {kind: jobRequest, name: "socket connect"},
		"WRITEWRAP":           {kind: jobRequest, name: "socket write"},
		"SHUTDOWNWRAP":        {kind: jobRequest, name: "socket shutdown"},
		"UDPSENDWRAP":         {kind: jobRequest, name: "socket write"},
		"QUERYWRAP":           {kind: jobRequest},
		"TCPSERVERWRAP":       {jobHandle, "server", "server connection"},
		"PIPESERVERWRAP":      {jobHandle, "server", "server connection"},
		"TCPWRAP":             {jobHandle, "net.Socket", "socket data"},
		"PIPEWRAP":            {jobHandle, "net.Socket", "socket data"},
		"TLSWRAP":             {jobHandle, "tls.TLSSocket", "socket data"},
		"TTYWRAP":             {jobHandle, "process.stdin", "data listener"},
		"UDPWRAP":             {jobHandle, "dgram.Socket", "message listener"},
		"HTTPINCOMINGMESSAGE": {jobHandle, "", "request listener"},
		"HTTPCLIENTREQUEST":   {jobHandle, "", "response listener"},
		"PROCESSWRAP":         {jobHandle, "ChildProcess", "ChildProcess"},
		"SIGNALWRAP":          {jobHandle, "process.on", "signal listener"},
		"FSEVENTWRAP":         {jobHandle, "fs.watch", "change listener"},
		"MESSAGEPORT":         {jobHandle, "MessagePort", "message"},
		"WORKER":              {jobHandle, "Worker", "Worker"},
		"ZLIB":                {jobHandle, "zlib", "zlib"},
	}
})

func typeOf(name string) siteType {
	if known, is := siteTypes()[name]; is {
		return known
	} else if strings.Contains(name, "REQ") {
		return siteType{kind: jobRequest}
	}
	return siteType{jobHandle, name, name}
}
