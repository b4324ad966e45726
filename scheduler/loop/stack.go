package loop

import (
	"slices"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

// shadowStack mirrors the program's own frames, so that a step costs the same at any depth. The
// engine has no hook for calls and returns, so it catches up at each probe.
type shadowStack struct {
	source   *Locator
	recorder *model.Recorder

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

func (s *shadowStack) span(f *shadowFrame) model.Span {
	if f.site == noSite {
		return f.at
	}
	return s.source.program.Site(f.site).Span
}

// follow brings the mirror up to date with a stack whose innermost visible frame is given.
// site is that frame's probe, if it is at one.
func (s *shadowStack) follow(frame engine.Frame, site int32) *shadowFrame {
	if len(s.frames) == 0 || !s.top().is(frame) {
		s.followCalls(frame, site)
	}
	top := s.top()
	if site != noSite {
		top.site, top.id = site, 0
		top.left = false
	}
	return top
}

func (s *shadowStack) followCalls(frame engine.Frame, site int32) {
	var few [4]engine.Frame
	fresh, kept := append(few[:0], frame), 0
	for caller := s.source.visibleFrom(frame.Caller()); caller.Valid(); caller = s.source.visibleFrom(caller.Caller()) {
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
		s.frames = append(s.frames, shadowFrame{
			frame: f, code: f.Code(), name: s.frameName(f), site: noSite, isAsync: f.Function().IsAsyncFunction(),
		})
		if f != frame || site == noSite {
			s.top().at = s.source.spanOf(f)
		}
	}
}

func (s *shadowStack) frameName(frame engine.Frame) frameName {
	name := callbackName(frame.Function())
	switch {
	case name != "":
		return frameName{own: name}
	case frame.Function().FunctionName() == "<eval>":
		return frameName{role: model.TopLevel}
	case len(s.frames) == 0 && s.source.now.running != nil:
		return frameName{role: model.TaskCallback}
	default:
		return frameName{role: model.Anonymous}
	}
}

// latestCall gives the depth in the mirror of the call that has just come back to the engine's
// innermost frame, and reports whether there was one.
func (s *shadowStack) latestCall() (depth int, found bool) {
	if caller := s.source.visibleTop(); caller.Valid() {
		for depth = len(s.frames); depth > 0 && !s.frames[depth-1].is(caller); {
			depth--
		}
	}
	return depth, depth < len(s.frames)
}

// id interns the mirrored stack.
func (s *shadowStack) id() (id model.StackID) {
	frames := s.frames
	known := len(frames)
	for known > 0 && frames[known-1].id == 0 {
		known--
	}
	if known > 0 {
		id = frames[known-1].id
	}
	for i := known; i < len(frames); i++ {
		id = s.recorder.Push(id, s.frameID(&frames[i]))
		frames[i].id = id
	}
	return id
}

func (s *shadowStack) frameID(f *shadowFrame) model.FrameID {
	if f.site == noSite {
		return s.recorder.Frame(f.name.at(f.at))
	}
	if int(f.site) >= len(s.bySite) {
		s.bySite = append(s.bySite, make([]namedFrame, int(f.site)+1-len(s.bySite))...)
	}
	if known := &s.bySite[f.site]; known.id == 0 || known.name != f.name {
		*known = namedFrame{f.name, s.recorder.Frame(f.name.at(s.span(f)))}
	}
	return s.bySite[f.site].id
}

// folded gives the stack to show on a fold: the mirrored one, pointing at the repeated code.
func (s *shadowStack) folded(at model.Span) model.StackID {
	r := s.recorder
	if len(s.frames) == 0 {
		return r.Point(at)
	}
	top := *s.top()
	s.frames = s.frames[:len(s.frames)-1]
	callers := s.id()
	s.frames = append(s.frames, top)
	return r.Push(callers, r.Frame(top.name.at(at)))
}

// starting gives the stack that shows a task before its function is called.
func (s *shadowStack) starting(label model.Label) model.StackID {
	r := s.recorder
	if s.start == 0 || s.startLabel != label {
		s.startLabel, s.start = label, r.Push(0, r.Frame(model.Frame{Name: ownName(label), Role: model.TaskCallback, At: label.At}))
	}
	return s.start
}

// ownName is the name of a task's function, unless only a library knows it by that.
func ownName(label model.Label) string {
	if label.Library != "" || label.Skipped || label.HoldsData() {
		return ""
	}
	return label.Callback
}
