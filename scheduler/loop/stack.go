package loop

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// shadowStack mirrors the program's own frames, so that a step costs the same at any depth. The
// engine has no hook for calls and returns, so it catches up at each probe.
type shadowStack struct {
	frames []shadowFrame
	bySite []namedFrame // saves interning a frame at each step

	// The latest task to start, and its stack: the next task is often one of the same.
	startLabel model.Label
	start      model.StackID
}

type shadowFrame struct {
	frame engine.Frame
	code  engine.Code
	name  frameName
	site  int32         // its latest probe, or noSite
	at    model.Span    // its place while it has no site
	id    model.StackID // of the stack up to here; 0 until it is needed

	isAsync bool
	left    bool // the engine has finished pausing or ending this async call
}

type frameName struct {
	own  string
	role model.Role
}

func (n frameName) at(place model.Span) model.Frame {
	return model.Frame{Name: n.own, Role: n.role, At: place}
}

type namedFrame struct {
	name frameName
	id   model.FrameID
}

func (s *shadowStack) reset()            { s.frames = s.frames[:0] }
func (s *shadowStack) top() *shadowFrame { return &s.frames[len(s.frames)-1] }

func (f *shadowFrame) is(frame engine.Frame) bool { return f.frame == frame && f.code == frame.Code() }

func (f *shadowFrame) span(l *Loop) model.Span {
	if f.site == noSite {
		return f.at
	}
	return l.Input.Program.Site(f.site).Span
}

// followStack brings the mirror up to date with a stack whose innermost visible frame is given.
// site is that frame's probe, if it is at one.
func (l *Loop) followStack(frame engine.Frame, site int32) *shadowFrame {
	s := &l.stack
	if len(s.frames) == 0 || !s.top().is(frame) {
		l.followCalls(frame, site)
	}
	top := s.top()
	if site != noSite {
		top.site, top.id = site, 0
		top.left = false
	}
	return top
}

func (l *Loop) followCalls(frame engine.Frame, site int32) {
	s := &l.stack
	var few [4]engine.Frame
	fresh, kept := append(few[:0], frame), 0
	for caller := l.visibleFrom(frame.Caller()); caller.Valid(); caller = l.visibleFrom(caller.Caller()) {
		for kept = len(s.frames); kept > 0 && !s.frames[kept-1].is(caller); {
			kept--
		}
		if kept > 0 {
			break
		}
		fresh = append(fresh, caller)
	}
	if len(fresh) == 1 && kept < len(s.frames) && s.frames[kept].is(frame) { // calls have returned to it
		s.frames = s.frames[:kept+1]
		return
	}
	s.frames = s.frames[:kept]
	for _, f := range slices.Backward(fresh) {
		s.frames = append(s.frames, shadowFrame{frame: f, code: f.Code(), name: l.frameName(f), site: noSite, isAsync: f.Function().IsAsyncFunction()})
		if f != frame || site == noSite {
			s.top().at = l.spanOf(f)
		}
	}
}

func (l *Loop) frameName(frame engine.Frame) frameName {
	name := callbackName(frame.Function())
	switch {
	case name != "":
		return frameName{own: name}
	case frame.Function().FunctionName() == "<eval>":
		return frameName{role: model.TopLevel}
	case len(l.stack.frames) == 0 && l.running != nil:
		return frameName{role: model.TaskCallback}
	default:
		return frameName{role: model.Anonymous}
	}
}

// latestCall gives the depth in the mirror of the call that has just come back to the engine's
// innermost frame, and reports whether there was one.
func (l *Loop) latestCall() (depth int, found bool) {
	s := &l.stack
	if caller := l.visibleFrom(l.VM.Top()); caller.Valid() {
		for depth = len(s.frames); depth > 0 && !s.frames[depth-1].is(caller); {
			depth--
		}
	}
	return depth, depth < len(s.frames)
}

// stackID interns the mirrored stack.
func (l *Loop) stackID() (id model.StackID) {
	frames := l.stack.frames
	known := len(frames)
	for known > 0 && frames[known-1].id == 0 {
		known--
	}
	if known > 0 {
		id = frames[known-1].id
	}
	for i := known; i < len(frames); i++ {
		id = l.config.Recorder.Push(id, l.frameID(&frames[i]))
		frames[i].id = id
	}
	return id
}

func (l *Loop) frameID(f *shadowFrame) model.FrameID {
	s := &l.stack
	if f.site == noSite {
		return l.config.Recorder.Frame(f.name.at(f.at))
	}
	if int(f.site) >= len(s.bySite) {
		s.bySite = append(s.bySite, make([]namedFrame, int(f.site)+1-len(s.bySite))...)
	}
	if known := &s.bySite[f.site]; known.id == 0 || known.name != f.name {
		*known = namedFrame{f.name, l.config.Recorder.Frame(f.name.at(f.span(l)))}
	}
	return s.bySite[f.site].id
}

// foldStack gives the stack to show on a fold: the mirrored one, pointing at the repeated code.
func (l *Loop) foldStack(at model.Span) model.StackID {
	s, r := &l.stack, l.config.Recorder
	if len(s.frames) == 0 {
		return r.Point(at)
	}
	top := *s.top()
	s.frames = s.frames[:len(s.frames)-1]
	callers := l.stackID()
	s.frames = append(s.frames, top)
	return r.Push(callers, r.Frame(top.name.at(at)))
}
