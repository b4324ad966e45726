package recording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
)

// labels says what each job is, and gives the stack at each site.
type labels struct {
	*history
	code     *code
	recorder model.Recorder
	loader   bool                      // the script only loads the program, which is an ES module
	like     map[callKey][]model.Label // the model's own, to use where one fits

	known     map[labelKey]label
	latestKey labelKey
	latest    label
	stacks    map[siteID]model.StackID
}

type labelKey struct {
	site, root, ran siteID
	kind            jobKind
	certainty       certainty
	traits          traits
}

type label struct {
	id      model.LabelID
	start   model.StackID
	rule    model.Rule // if the kind of job says why it runs
	visible bool       // the program wrote it, so it is shown while it waits for a promise
}

// callKey is what a real call and a modelled one have in common.
type callKey struct {
	name string
	file model.FileID
	line int32
}

func newLabels(h *history, c *code, recorder model.Recorder, like *model.Trace) *labels {
	l := &labels{history: h, code: c, recorder: recorder, known: map[labelKey]label{}, stacks: map[siteID]model.StackID{}}
	l.loader = len(h.jobs) > 1 && h.jobs[1].ran == 0 && slices.ContainsFunc(h.sites, func(s Site) bool { return s.Module })
	if like == nil {
		return l
	}
	l.like = map[callKey][]model.Label{}
	for id := range like.TaskCount() {
		modelled := like.Task(model.TaskID(id + 1)).Label
		if key := (callKey{modelled.Name, modelled.At.File, modelled.At.Line}); !slices.Contains(l.like[key], modelled) {
			l.like[key] = append(l.like[key], modelled)
		}
	}
	return l
}

func (l *labels) of(j *job) label {
	key := labelKey{j.site, j.root, j.ran, j.kind, j.certainty, j.traits &^ (notable | woke)}
	if j.is(own) && j.kind != jobRequest {
		key.ran, key.traits = 0, key.traits&^ranGuessed
	}
	if key == l.latestKey && l.latest.id != 0 {
		return l.latest
	}
	made, known := l.known[key]
	if !known {
		made = l.make(key)
		l.known[key] = made
	}
	l.latestKey, l.latest = key, made
	return made
}

func (l *labels) make(key labelKey) label {
	site := &l.sites[key.site]
	m := model.Label{Name: l.name(key), Library: site.Library}
	frame, placed := l.sites[key.root].place()
	if placed {
		m.At = l.code.point(frame)
	}
	if key.certainty != seen {
		m.Tag = model.TagInferred
	}
	isWritten := key.traits&own != 0 && !site.Bare && key.kind != jobThenable && key.kind != jobOrphan && !m.IsCombinator()
	switch {
	case m.IsScript():
		m = model.Label{Name: m.Name}
	case key.kind == jobOrphan && key.traits&own != 0:
	case key.kind == jobThenable && key.traits&own != 0 || key.traits&(adopts|own) == adopts|own:
		m.Library, m.Purpose = "", purpose(key.traits)
	case key.traits&(inFinally|own) == inFinally|own:
		m.Library, m.Skipped = "Promise", key.traits&skipped != 0
	case isWritten && key.certainty == doubtful:
		m.At = model.Span{}
	case isWritten && m.Name == model.NameAwait:
		if m.Callback, m.Code = frame.Function, l.code.functionAround(m.At).Body; m.Code.Line == 0 {
			m.Tag = cmp.Or(m.Tag, model.TagModule)
		}
	case isWritten && key.kind != jobHandle:
		m.Callback, m.Code = site.Callback, l.code.argument(m.At, site.Callback)
		m.Skipped = key.traits&skipped != 0
	case key.ran != 0 && l.sites[key.ran].Nested > 0: // a library's callback is known by the person's function that it calls
		entry := l.sites[key.ran].Frames[l.sites[key.ran].Nested-1]
		function := l.code.functionAround(l.code.point(entry))
		if m.Tag = ""; key.traits&ranGuessed != 0 {
			m.Tag = model.TagInferred
		}
		if m.At = l.code.point(entry); function.Line != 0 {
			m.At.Line, m.At.Col = function.Line, 0
		}
		if m.Library = cmp.Or(m.Library, "node"); !m.OnlyDefers() {
			m.Library, m.Callback, m.Code = "", entry.Function, function.Body
		}
	case key.traits&own == 0:
		if m.Library = cmp.Or(m.Library, "node"); m.Name == model.NameThenable || m.Name == model.NameAdopt || m.Name == model.NameEngine {
			m.Name = "then" // which is said to be inside the library
		}
	}
	made := label{visible: isWritten || site.Type == "await" && key.traits&own != 0, rule: ruleOf(m)}
	m = l.liken(m)
	bottom := model.Frame{Name: m.Callback, Role: model.TaskCallback, At: m.At}
	made.id, made.start = l.recorder.Label(m), l.recorder.Push(0, l.recorder.Frame(bottom))
	return made
}

func (l *labels) name(key labelKey) string {
	site, known := &l.sites[key.site], l.types[key.site]
	switch {
	case key.kind == jobScript && l.loader:
		return "module loader"
	case key.kind == jobScript:
		return "script"
	case key.kind == jobModule:
		return "module"
	case key.kind == jobListener:
		return site.Type
	case key.kind == jobThenable:
		return model.NameThenable
	case key.kind == jobOrphan:
		return model.NameEngine
	case key.traits&adopts != 0:
		return model.NameAdopt
	case key.kind == jobSignal:
		return cmp.Or(known.callback, known.name, site.API, site.Type)
	case key.kind == jobClose && site.Type == "MESSAGEPORT":
		return "port close"
	case key.kind == jobClose && strings.HasPrefix(known.callback, "socket"):
		return "socket close"
	case key.kind == jobClose:
		return "close"
	case site.Type == "then":
		return cmp.Or(site.API, known.name)
	}
	return cmp.Or(known.name, site.API, site.Type)
}

func purpose(t traits) model.Purpose {
	switch {
	case t&inFinally != 0:
		return model.ForFinally
	case t&returned != 0:
		return model.ForResult
	}
	return model.ForResolve
}

// liken gives the model's label for the same call, so that the two runs line up.
func (l *labels) liken(m model.Label) model.Label {
	distance := func(other model.Label) int32 { return max(other.At.Col-m.At.Col, m.At.Col-other.At.Col) }
	fitting := slices.DeleteFunc(slices.Clone(l.like[callKey{m.Name, m.At.File, m.At.Line}]), func(other model.Label) bool {
		return other.Skipped != m.Skipped || other.Stage != "" && other.Stage != m.Stage
	})
	if len(fitting) == 0 {
		return m
	}
	nearest := slices.MinFunc(fitting, func(a, b model.Label) int { return cmp.Compare(distance(a), distance(b)) })
	nearest.Tag = cmp.Or(m.Tag, nearest.Tag)
	return nearest
}

// stack gives the person's own calls at a site.
func (l *labels) stack(site siteID) model.StackID {
	stack, known := l.stacks[site]
	if known {
		return stack
	}
	for _, frame := range slices.Backward(l.sites[site].Frames) {
		at := l.code.point(frame)
		f := model.Frame{Name: frame.Function, At: l.code.statement(at)}
		if l.code.functionAround(at).Line == 0 {
			f.Name, f.Role = "", model.TopLevel
		}
		stack = l.recorder.Push(stack, l.recorder.Frame(f))
	}
	l.stacks[site] = stack
	return stack
}
