package model

import "strings"

var termID = strings.NewReplacer(", ", "-", " ", "-", ".", "-", "'", "-")

// Term is a task's name, stage or tag as a fact. The name of an API is the same in every language,
// and one that evtui made up is a message. Exports keep the name itself.
func Term(name string) Fact {
	if event, isListener := strings.CutSuffix(name, " listener"); isListener {
		return NewFact("term.listener", Text(event))
	}
	switch name {
	case "a top-level await", "adopt result", "broadcast message", "clamped", "delay of scheduler.postTask",
		"end of parsing", "engine job", "error handler", "fetched script", "idle", "image", "inferred", "link", "module",
		"module error", "module loader", "mouse down", "navigation", "open, read and close", "open, write and close",
		"page load", "parser", "port close", "port message", "random bytes", "resolve thenable", "rethrow", "script",
		"server", "server connection", "simulated", "socket close", "socket connect", "socket data", "socket end",
		"socket shutdown", "socket write", "the runtime's own", "thread message", "timeout", "unwrap item",
		"window message", "worker error", "worker exit", "worker online", "worker output", "worker script", "XMLHttpRequest timeout":
		return NewFact("term." + termID.Replace(strings.ToLower(name)))
	}
	return Text(name).Fact()
}
