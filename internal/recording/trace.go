package recording

import (
	"cmp"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// View says how to make a trace of a run.
type View struct {
	// All shows the callbacks of Node and of packages, which are otherwise folded away.
	All bool
	// Like is the model's run of the same program, if the two are to be compared.
	Like *model.Trace
}

// Runtime describes the Node that a run was recorded on.
func (r *Run) Runtime() model.Runtime {
	major, _, _ := strings.Cut(r.Node, ".")
	runtime, known := scheduler.FindRuntime("node" + major)
	if !known {
		runtime, _ = scheduler.FindRuntime("node")
	}
	runtime.Aliases, runtime.Title, runtime.Version, runtime.Recorded = nil, words.Say("record.title", words.S(r.Node)), r.Node, true
	return runtime
}

// Trace gives the run's steps.
func (r *Run) Trace(view View) *model.Trace {
	h := readHistory(r)
	trace, recorder := model.NewTrace(r.Runtime())
	labels := newLabels(h, addFiles(r, trace, recorder, view.Like), recorder, view.Like)
	p := &player{
		history: h, steps: steps{recorder: recorder}, all: view.All,
		tasks: tasks{history: h, labels: labels, recorder: recorder, states: make([]taskState, len(h.jobs))},
	}
	if r.HasOwnMain() && len(h.jobs) > 1 && !labels.loader {
		h.jobs[1].traits |= notable
	}
	if !h.exited && r.Lived-h.began >= noticeable {
		h.jobs[h.running].traits |= notable
	}
	if r.Cut && len(h.acts) > 0 {
		p.steps.event(ruleCutOff, h.acts[0].time, model.NewFact("record.cut", model.Duration(h.acts[0].time)))
		recorder.AddHint(model.NewFact("record.cut-hint", model.Duration(h.acts[0].time)))
	}
	for p.at = range h.acts {
		p.play(&h.acts[p.at])
	}
	p.finish(r)
	return trace
}

// player turns acts into steps.
type player struct {
	*history
	steps steps
	tasks tasks
	all   bool

	at       int   // the act
	current  jobID // that is running, shown or not
	macro    jobKind
	draining bool          // a microtask has started since the latest macrotask
	idle     time.Duration // since when no callback has been running
	phase    phaseOfTurn   // that was entered last
}

type phaseOfTurn struct {
	turn  int32
	phase model.Phase
}

func (j *job) phaseOfTurn() phaseOfTurn { return phaseOfTurn{j.turn, j.kind.phase()} }

func (p *player) shows(id jobID) bool { return id != 0 && (p.all || p.jobs[id].is(own|notable)) }

func (p *player) play(a *act) {
	switch a.kind {
	case actStart:
		p.start(a)
	case actEnd:
		p.steps.end(a.time)
		p.current, p.idle = 0, a.time
	case actRun:
		p.sight(a)
	case actPrint:
		p.place(a)
		p.steps.print(p.prints[a.job])
	default:
		p.move(a)
	}
}

func (p *player) move(a *act) {
	to, j := model.NoQueue, &p.jobs[a.job]
	switch a.kind {
	case actPause:
		to = model.Paused
	case actWait, actLinger:
		to = model.Waiting
	case actQueue:
		to = j.kind.queue()
	}
	moves := p.shows(a.job) && a.kind != actOpen && j.kind != jobModule && (to != model.Paused || p.tasks.labels.of(j).visible)
	if moves {
		p.place(a)
	} else if p.isPlaced(a) {
		p.sight(a)
	}
	if p.tasks.noteMaking(a.job, p.current, p.steps.Task != model.NoTask); moves {
		p.tasks.move(a.job, to, a.kind == actLinger, p.steps.Task != model.NoTask)
	}
}

func (p *player) isPlaced(a *act) bool {
	return len(p.sites[a.site].Frames) > 0 && a.certainty != doubtful
}

// sight shows that a statement has run, unless the open step does.
func (p *player) sight(a *act) {
	if p.steps.Kind == model.KindStart || p.steps.stack != p.tasks.labels.stack(a.site) {
		p.place(a)
	}
}

// place opens the step that an act belongs to, unless that is open.
func (p *player) place(a *act) {
	s, site := &p.steps, &p.sites[a.site]
	switch {
	case p.current != 0 && !p.shows(p.current):
		s.showFold()
	case p.isPlaced(a):
		kind, rule := model.KindStatement, ruleSeen
		if a.kind != actPrint && site.Type == "await" && site.isOwn() && a.job != 0 {
			kind, rule = model.KindAwait, ruleAwaits
		}
		if a.certainty == guessed {
			rule = ruleGuessed
		}
		s.statement(kind, rule, a.time, p.tasks.labels.stack(a.site))
	case p.current == 0:
		s.aside(ruleBetween, a.time, model.NewFact("record.node-acts"))
	case a.site == 0 || site.Bare:
		s.returns(a.time)
	case a.certainty == doubtful:
		s.aside(ruleGuessed, a.time, model.NewFact("record.unplaced"))
	case s.Kind != model.KindStart || a.time-s.Time >= time.Millisecond:
		s.aside(ruleSeen, a.time, model.NewFact("record.library-runs", model.Text(cmp.Or(site.Library, "node"))))
	}
}

func (p *player) start(a *act) {
	j, s, shown := &p.jobs[a.job], &p.steps, p.shows(a.job)
	if j.is(woke) && (shown || a.time-p.idle >= noticeable) {
		s.sleep(a.time, j)
		p.phase = phaseOfTurn{}
	} else if shown && a.time-p.idle >= noticeable/10 && p.idle > 0 {
		s.event(ruleBetween, p.idle, model.NewFact("record.node-works", model.Duration(a.time-p.idle)))
	}
	rule := p.ruleFor(j)
	p.current = a.job
	if j.kind.isMacrotask() {
		s.Phase, s.Turn = j.kind.phase(), int(j.turn)
	}
	if p.tasks.noteMaking(a.job, j.cause, false); !shown {
		s.hide(a.time, j.kind.isMacrotask(), p.tasks.labels.loader && s.begun == 0)
		return
	}
	if j.kind == jobListener && strings.HasSuffix(strings.ToLower(p.sites[j.site].Type), "exit listener") {
		s.Phase = model.PhaseExit
	}
	if j.kind.isMacrotask() && (p.phase != j.phaseOfTurn() || p.tasks.states[a.job].in != j.kind.queue()) {
		p.enterPhase(a)
	}
	label := p.tasks.labels.of(j)
	s.flush()
	s.start(p.tasks.task(a.job, false), cmp.Or(label.rule, rule), a.time, label.start)
	p.tasks.start(a.job)
}

// ruleFor says why a job is next, by what ran before it.
func (p *player) ruleFor(j *job) model.Rule {
	after := cmp.Or(drainsAfter[p.macro], afterCallback)
	switch {
	case j.kind.isMicrotask():
		p.draining = true
		return after.microtask
	case j.kind == jobTick && p.draining && p.macro != jobModule:
		return ruleLateTick
	case j.kind == jobTick:
		return after.tick
	}
	p.macro, p.draining = j.kind, false
	return macrotaskRules[j.kind]
}

// enterPhase queues the timers or the I/O that the phase will run, as far as they are known of by now.
func (p *player) enterPhase(a *act) {
	j := &p.jobs[a.job]
	if p.phase == j.phaseOfTurn() {
		p.steps.event(rulePhase, a.time, model.NewFact("record.more-ready"))
	} else {
		p.steps.enter(a.time)
	}
	p.phase = j.phaseOfTurn()
	for _, later := range p.acts[p.at:] {
		if later.kind != actStart || !p.jobs[later.job].kind.isMacrotask() {
			continue
		}
		next, state := &p.jobs[later.job], &p.tasks.states[later.job]
		if next.phaseOfTurn() != p.phase {
			return
		}
		if later.job != a.job && (!p.shows(later.job) || state.in == next.kind.queue()) {
			continue
		}
		if later.job != a.job && !p.tasks.isKnown(later.job) {
			return
		}
		if p.tasks.noteMaking(later.job, next.cause, false); state.in != next.kind.queue() {
			p.tasks.move(later.job, next.kind.queue(), false, false)
		}
	}
}

func (p *player) finish(r *Run) {
	s, end, rule := &p.steps, model.End{Code: p.code}, ruleEndedEarly
	last := p.last
	if !p.exited {
		last = max(last, r.Lived)
	}
	switch {
	case p.crashed:
		end.Reason, end.Message = model.Crashed, model.NewFact("record.crashed", model.Number(p.code))
	case p.forced:
		if frame, placed := p.sites[p.exitSite].place(); placed {
			end.At = p.tasks.labels.code.point(frame)
		} else {
			end.Message = model.NewFact("record.library-exits", model.Number(p.code))
		}
	case p.exited:
		rule = ruleFinished
	default:
		end = model.End{Reason: model.Cancelled, Code: model.ExitInterrupted, Message: r.lastWord()}
		if p.current != 0 {
			s.aside(ruleCompletes, last, model.NewFact("record.never-returned"))
		} else if last-p.last >= noticeable {
			s.sleep(last, &job{})
		}
	}
	s.end(p.last)
	s.flush()
	s.Phase = model.PhaseExit
	s.begin(model.KindEnd, rule, last, s.recorder.Point(end.At), end.Message)
	s.recorder.Finish(end)
}

// lastWord says how a run ended that did not exit.
func (r *Run) lastWord() model.Fact {
	switch {
	case r.Signal != "":
		return model.NewFact("record.killed", model.Text(r.Signal))
	case r.Alive:
		return model.NewFact("record.outlived")
	}
	return model.NewFact("record.stopped")
}
