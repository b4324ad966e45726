package node

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// testRunner offers node:test, and Mocha's and Jest's globals, and keeps the journal of what their tests do.
type testRunner struct {
	*loop.Thread
	errors *uncaughtErrors
	io     *ioQueues

	waiting *handle // keeps the process alive for a test that is unfinished
}

func installTestRunner(h *host) {
	r := &testRunner{Thread: h.Thread, errors: &h.errors, io: &h.io}
	h.Modules.Add("node:test", func() engine.Value { return r.Library.Require("test") })
	h.Globals.Fallback(r.global)
	h.Host.Funcs(r.function)
}

var declaresTests = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*[xf]?(describe|context|it|specify|test)(\.\w+)*\s*\(`)
})

// global gives a runner's globals to a main file that declares tests with them.
func (r *testRunner) global(name string) (engine.Value, bool) {
	switch name {
	case "describe", "it", "beforeEach", "afterEach", "xdescribe", "xit",
		"context", "xcontext", "specify", "before", "after",
		"test", "xtest", "fit", "fdescribe", "beforeAll", "afterAll", "expect", "jest":
	default:
		return engine.Undefined, false
	}
	uses := r.Input.Program.Uses()
	isFree := func(name string) bool { return uses.Globals[name] && !uses.Assigned[name] }
	if !slices.ContainsFunc([]string{"describe", "context", "it", "specify", "test"}, isFree) ||
		!declaresTests().MatchString(r.Input.Program.Text) {
		return engine.Undefined, false
	}
	runner := "test/mocha"
	if slices.ContainsFunc([]string{"test", "jest", "expect", "beforeAll", "afterAll"}, isFree) {
		runner = "test/jest"
	}
	value := r.Library.Require(runner).Get(name)
	return value, !value.IsUndefined()
}

// function finds the host functions of test.d.ts.
func (r *testRunner) function(name string) engine.Func {
	notes := &r.Chooser.Operations
	journal := &notes.Journal
	switch name {
	case "declareTest":
		return func(c engine.Call) engine.Value {
			at := r.Source.Here()
			journal.Tests = append(journal.Tests, model.Test{Name: c.Arg(0).String(), At: at, Parent: c.Arg(1).Int(), Suite: c.Arg(2).Bool()})
			place := fmt.Sprintf("%s:%d:%d", r.Input.Program.File(at.File).Name, at.Line, at.Col)
			return r.VM.Array(engine.Int(len(journal.Tests)-1), r.VM.String(place))
		}
	case "testReached":
		return engine.Action(func(c engine.Call) {
			test, state := c.Arg(0).Int(), model.TestState(c.Arg(1).Int())
			if journal.Tests[test].State = state; state == model.Running {
				notes.Test = test
			}
		})
	case "testFailed":
		return engine.Action(func(c engine.Call) {
			failure := r.errors.describe(c.Arg(1))
			failure.Test, failure.Limit = c.Arg(0).Int(), c.Arg(2).Int()
			journal.Failures = append(journal.Failures, failure)
		})
	case "startTimeLimit":
		return func(c engine.Call) engine.Value {
			now := r.Clock.Now().At
			notes.Armed = append(notes.Armed, len(journal.Limits))
			journal.Limits = append(journal.Limits, model.TimeLimit{From: now, Until: now + milliseconds(c.Arg(0))})
			return engine.Int(len(journal.Limits) - 1)
		}
	case "endTimeLimit":
		return engine.Action(func(c engine.Call) {
			notes.Armed = slices.DeleteFunc(notes.Armed, func(limit int) bool { return limit == c.Arg(0).Int() })
			journal.Limits[c.Arg(0).Int()].Settled = c.Arg(1).Bool()
		})
	case "waitForTests":
		return engine.Action(r.wait)
	}
	return nil
}

func (r *testRunner) wait(c engine.Call) {
	if r.waiting != nil {
		r.io.closeHandle(r.waiting, nil)
	}
	if test := c.Arg(0).Int(); test != model.None {
		holder := r.NewTask("test", engine.Undefined, nil)
		holder.At = r.Chooser.Operations.Journal.Tests[test].At
		r.waiting = r.io.openHandle(holder, model.NewFact("test.forever"))
	}
}
