package recording

import (
	"github.com/evtui/evtui/model"
	_ "github.com/evtui/evtui/scheduler" // whose rules these are
)

// Each of these says what is inferred, or left out, at a step that cites it.
var (
	ruleSeen     = model.NewRule("real.seen")
	ruleGuessed  = model.NewRule("real.guessed")
	rulePhase    = model.NewRule("real.phase")
	ruleFolded   = model.NewRule("real.folded")
	ruleThenable = model.NewRule("real.thenable")
	ruleOrphan   = model.NewRule("real.orphan")
	ruleBetween  = model.NewRule("real.between")
	ruleCutOff   = model.NewRule("real.cut-off")
)

// A real Node keeps the model's rules.
var (
	ruleScript     = model.FindRule("node.script")
	ruleAwaits     = model.FindRule("await.pauses")
	ruleReturned   = model.FindRule("callback-returned")
	ruleCompletes  = model.FindRule("run-to-completion")
	ruleSleeps     = model.FindRule("loop.sleeps")
	ruleFinished   = model.FindRule("end.finished")
	ruleEndedEarly = model.FindRule("end.early")
	ruleUncaught   = model.FindRule("process.uncaught")
	ruleLateTick   = model.FindRule("ticks.after-microtasks")

	macrotaskRules = [...]model.Rule{
		jobTimer: model.FindRule("timers.due"), jobImmediate: model.FindRule("immediates.after-poll"),
		jobRequest: model.FindRule("poll.callback"), jobSignal: model.FindRule("poll.callback"), jobClose: model.FindRule("close.callback"),
	}
	afterCallback = drainRules{model.FindRule("ticks.after-callback"), model.FindRule("microtasks.after-callback")}
	drainsAfter   = [jobClose + 1]drainRules{
		jobScript:    {model.FindRule("ticks.after-script"), model.FindRule("microtasks.after-script")},
		jobModule:    {model.FindRule("ticks.after-module"), model.FindRule("microtasks.in-module")},
		jobTimer:     {model.FindRule("ticks.after-timer"), model.FindRule("microtasks.after-timer")},
		jobImmediate: {model.FindRule("ticks.after-immediate"), model.FindRule("microtasks.after-immediate")},
	}
	rulesByName = map[string]model.Rule{
		"script": ruleScript, "module": ruleScript, "module loader": ruleScript,
		model.NameThenable: ruleThenable, model.NameEngine: ruleOrphan,
		model.NameAdopt:                     model.FindRule("microtask.adopt"),
		model.NameAwait:                     model.FindRule("microtask.await"),
		"beforeExit listener":               model.FindRule("process.before-exit"),
		"exit listener":                     model.FindRule("process.exit"),
		"uncaughtException listener":        ruleUncaught,
		"uncaughtExceptionMonitor listener": ruleUncaught,
		"unhandledRejection listener":       model.FindRule("rejection.unhandled"),
		"rejectionHandled listener":         model.FindRule("rejection.handled-late"),
	}
	ruleRelay = model.FindRule("microtask.relay")
)

type drainRules struct{ tick, microtask model.Rule }

func ruleOf(l model.Label) model.Rule {
	if l.Skipped {
		return ruleRelay
	}
	return rulesByName[l.Name]
}
