package conformance

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
)

// A moment is a step, and what its thread had run before it.
type moment struct {
	model.Step
	trace  *model.Trace
	task   model.Task // the running one
	latest model.Task // the one that started last before this step
	// callback is the latest to start that was neither a tick nor a microtask, and since what has started after it.
	callback model.Task
	since    []model.Task
	// callbacks are those that have started since the phase began.
	callbacks []model.Task
	threw     bool // an error was uncaught since the latest callback began
	exitAt    int  // the step that starts the exit listeners, or 0
}

func momentsOf(t *model.Trace) iter.Seq[*moment] {
	return func(yield func(*moment) bool) {
		threads := make([]moment, len(t.Threads()))
		for i := range t.Len() {
			m := &threads[t.Step(i).Thread]
			m.trace, m.Step = t, t.Step(i)
			if m.task = t.Task(m.Task); m.Kind == model.KindPhase {
				m.callbacks = nil
			}
			if !yield(m) {
				return
			}
			if m.threw = m.threw || m.hearsOfError(); m.Rule.ID() == "process.exit" {
				m.exitAt = i
			}
			if m.Kind != model.KindStart {
				continue
			}
			if m.latest = m.task; m.task.Queue.IsMicro() {
				m.since = append(m.since, m.task)
			} else if !m.hearsOfError() {
				m.callback, m.since, m.callbacks = m.task, nil, append(m.callbacks, m.task)
				m.threw = false
			}
		}
	}
}

// hearsOfError reports whether the step tells of an error, in the middle of another callback's turn.
func (m *moment) hearsOfError() bool {
	return slices.Contains([]string{"process.uncaught", "process.catcher", "browser.uncaught"}, m.Rule.ID()) ||
		m.Kind == model.KindStart && (m.task.Name == "error listener" || m.task.Name == "unhandledrejection listener")
}

func (m *moment) previous() model.Step { return m.trace.Step(m.trace.Previous(m.Index)) }

// waiting gives what a queue held as the step began.
func (m *moment) waiting(q model.Queue) []model.Entry {
	const looked = 64
	return m.trace.Thread(m.Thread).Queue(max(0, m.Index-1), q, looked).Head
}

func (m *moment) moves() []model.Move {
	const looked = 64
	moves, _ := m.trace.Moves(m.Index, looked)
	return moves
}

// queuer gives the task that was running when another was queued.
func (m *moment) queuer(task model.Task) model.Task {
	return m.trace.Task(m.trace.Step(max(0, task.Queued)).Task)
}

// delay is how long a timer was first set for, to the nearest millisecond above.
func (m *moment) delay(timer model.Task) time.Duration {
	first := model.TaskID(1)
	for m.trace.Task(first).Mark != timer.Mark {
		first++
	}
	timer = m.trace.Task(first)
	return max(0, timer.Due-m.trace.Step(timer.Created).Time+time.Millisecond-1).Truncate(time.Millisecond)
}

// A claim is one thing that a sentence says about its step.
type claim struct {
	says  string
	holds func(*moment) bool
}

func all(claims ...claim) claim {
	return claim{joinClaims(claims, " and "), func(m *moment) bool {
		return !slices.ContainsFunc(claims, func(c claim) bool { return !c.holds(m) })
	}}
}

func either(claims ...claim) claim {
	return claim{joinClaims(claims, " or "), func(m *moment) bool {
		return slices.ContainsFunc(claims, func(c claim) bool { return c.holds(m) })
	}}
}

func joinClaims(claims []claim, word string) string {
	var parts []string
	for _, c := range claims {
		parts = append(parts, c.says)
	}
	return "(" + strings.Join(parts, word) + ")"
}

func not(c claim) claim { return claim{"not: " + c.says, func(m *moment) bool { return !c.holds(m) }} }

func on(runtimes ...string) claim {
	return claim{fmt.Sprint("the runtime is one of ", runtimes), func(m *moment) bool {
		return slices.Contains(runtimes, m.trace.Runtime.Name)
	}}
}

func is(kind model.Kind) claim {
	return claim{"the step's kind is " + kind.String(), func(m *moment) bool { return m.Kind == kind }}
}

func during(phase model.Phase) claim {
	return claim{"the phase is " + phase.String(), func(m *moment) bool { return m.Phase == phase }}
}

func enters(phase model.Phase) claim { return all(is(model.KindPhase), during(phase)) }

// leaves says that a task starts from the front of a queue.
func leaves(q model.Queue) claim {
	return claim{"it was first in the queue " + q.String(), func(m *moment) bool {
		head := m.waiting(q)
		return m.Kind == model.KindStart && m.task.Queue == q && len(head) > 0 && head[0].ID == m.Task
	}}
}

func empty(q model.Queue) claim {
	return claim{"nothing was in the queue " + q.String(), func(m *moment) bool {
		return m.Index == 0 || len(m.waiting(q)) == 0
	}}
}

func fills(q model.Queue) claim {
	return claim{"it moves something to " + q.String(), func(m *moment) bool {
		return slices.ContainsFunc(m.moves(), func(move model.Move) bool { return move.To == q })
	}}
}

func named(names ...string) claim {
	return claim{fmt.Sprint("its name has one of ", names), func(m *moment) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(m.task.Name, name) })
	}}
}

func tagged(tag string) claim {
	return claim{"its tag is " + tag, func(m *moment) bool { return m.task.Tag == tag }}
}

// follows says which queue the callback before this drain came from.
func follows(q model.Queue) claim {
	return claim{"the latest callback came from the queue " + q.String(), func(m *moment) bool { return m.callback.Queue == q }}
}

func queuedBy(q model.Queue) claim {
	return claim{"it was queued by a task from " + q.String(), func(m *moment) bool { return m.queuer(m.task).Queue == q }}
}

// noneSince says that a queue has not run since the latest callback.
func noneSince(q model.Queue) claim {
	return claim{"the queue " + q.String() + " has not run since the latest callback", func(m *moment) bool {
		return !slices.ContainsFunc(m.since, func(t model.Task) bool { return t.Queue == q })
	}}
}

func justAfter(q model.Queue) claim {
	return claim{"the task before came from " + q.String(), func(m *moment) bool { return m.latest.Queue == q }}
}

var (
	direct = claim{"it starts without being queued", func(m *moment) bool {
		return m.Kind == model.KindStart && m.task.Queue == model.NoQueue
	}}
	oldest = claim{"nothing in its queue was queued earlier", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(m.task.Queue), func(e model.Entry) bool { return e.Queued < m.task.Queued })
	}}
	foremost = claim{"it stood at the front of its queue", func(m *moment) bool {
		return m.task.Queued == m.Index || m.trace.Queue(m.previous().Index, m.task.Queue, 1).Head[0].ID == m.task.ID
	}}
	// What is closed in one close phase joins the queue only as the next begins, though it is older than all there.
	newest = claim{"nothing in its queue was queued later", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(m.task.Queue), func(e model.Entry) bool {
			return e.Queued > m.task.Queued && m.trace.Step(e.Queued).Kind != model.KindPhase
		})
	}}
	due       = claim{"it is due", func(m *moment) bool { return m.task.Due.Milliseconds() <= m.Time.Milliseconds() }}
	firstStep = claim{"it is the first step", func(m *moment) bool { return m.Index == 0 }}
	isScript  = claim{"it is a script", func(m *moment) bool { return m.task.IsScript() }}
	isTimer   = claim{"it is a timer", func(m *moment) bool { return m.task.IsTimer() }}
	inPhase   = claim{"it is the phase's first callback", func(m *moment) bool { return len(m.callbacks) == 0 }}
	sleeps    = claim{"the clock moves on", func(m *moment) bool { return m.Kind == model.KindWait && m.Time > m.previous().Time }}

	afterScript = claim{"the latest callback was a script", func(m *moment) bool { return m.callback.IsScript() || m.callback.Name == model.NameWorkerScript }}
	// ticksDone allows for the ticks that the microtasks now running have queued.
	ticksDone = claim{"no tick was waiting as the microtasks began", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(model.Ticks), func(e model.Entry) bool { return m.queuer(e.Task).Queue != model.Microtasks })
	}}
	// microtasksDone allows for the microtasks that the ticks now running have queued.
	microtasksDone = claim{"no microtask was waiting as the ticks began", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(model.Microtasks), func(e model.Entry) bool { return m.queuer(e.Task).Queue != model.Ticks })
	}}
	afterThrow = claim{"the callback before threw", func(m *moment) bool { return m.threw }}
	afterError = claim{"an error has been uncaught", func(m *moment) bool {
		_, found := m.trace.Seek(m.Index, model.Backward, func(s model.Step) bool { return strings.HasPrefix(s.Rule.ID(), "process.") })
		return found
	}}
	overdue = claim{"a frame's time has gone by since the last paint", func(m *moment) bool {
		paint, found := m.trace.Seek(m.Index, model.Backward, func(s model.Step) bool { return s.Phase == model.PhaseRender && s.Kind == model.KindPhase })
		return !found && m.Time >= time.Second/60 || m.Time-m.trace.Step(paint).Time >= time.Second/60
	}}
	afterBrowsersOwn = claim{"the browser's own code called what ran last", func(m *moment) bool {
		return !m.callback.IsTimer() && m.callback.Name != "requestAnimationFrame" && m.callback.Started > 0 || m.trace.Step(0).Rule.ID() == "browser.script"
	}}
	notLeftOver = claim{"it was queued after the callback's own drain", func(m *moment) bool {
		return m.task.Library != "" || m.trace.Step(m.task.Queued).Task != m.callback.ID || strings.Contains(m.callback.Name, "ejection")
	}}
	earliest = claim{"no timer in its queue was due earlier", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(m.task.Queue), func(e model.Entry) bool {
			return e.Due > 0 && e.Due.Milliseconds() < m.task.Due.Milliseconds()
		})
	}}
	sameDelay = claim{"the timer before had the same delay", func(m *moment) bool {
		return m.callback.Queue == model.Timers && (m.delay(m.task)-m.delay(m.callback)).Abs() <= time.Millisecond
	}}
	queuedBeforePhase = claim{"it was queued by the time the phase began", func(m *moment) bool {
		began, _ := m.trace.Seek(m.Index, model.Backward, func(s model.Step) bool { return s.Kind == model.KindPhase && s.Thread == m.Thread })
		return m.task.Queued <= began
	}}
	noDelay = claim{"it was queued as it was set", func(m *moment) bool { return m.task.Queued == m.task.Created }}

	inTask = claim{"a task is running", func(m *moment) bool { return m.Task != model.NoTask }}
	// A browser's own task calls each listener or script from an empty stack.
	uninterrupted = claim{"nothing queued has started since its task did", func(m *moment) bool {
		return m.latest.ID == m.Task || m.latest.Queue == model.NoQueue ||
			m.trace.Runtime.Browser && m.latest.Queue == model.Microtasks && !m.task.IsTimer() && !m.task.IsScript()
	}}
	afterCall = claim{"code of its task has run before", func(m *moment) bool { return m.previous().Kind != model.KindStart }}
	settles   = claim{"a promise waits for its result", func(m *moment) bool { return m.task.SettlesPromise() }}
	skipped   = claim{"it has no callback for the outcome", func(m *moment) bool { return m.task.Skipped }}
	noEffects = claim{"it changes no queue and prints nothing", func(m *moment) bool {
		return len(m.moves()) == 0 && m.trace.LineCount(m.Index) == m.trace.LineCount(m.Index-1)
	}}
	pausesOne = claim{"it leaves the rest of a function for later", func(m *moment) bool {
		return slices.ContainsFunc(m.moves(), func(move model.Move) bool { return move.Task.Name == model.NameAwait })
	}}

	drained     = all(empty(model.Ticks), empty(model.Microtasks))
	nothingKept = claim{"nothing that is waiting keeps the process alive", func(m *moment) bool {
		return !slices.ContainsFunc(m.waiting(model.Waiting), func(e model.Entry) bool {
			return !e.Unref && e.Due > 0 && (m.exitAt == 0 || e.Created < m.exitAt)
		})
	}}
	finished = claim{"the run finished by itself", func(m *moment) bool {
		end, _ := m.trace.End()
		return end.RanDry()
	}}
)
