package record

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/recording"
)

// siteNote is a call stack as V8 gives it, innermost first.
type siteNote struct {
	Type, Callback string
	Frames         []frameNote
}

type frameNote struct {
	File, Line, Col int
	Name            string
	Async           bool
}

// siteReader keeps of each stack only the person's own frames, and what stood above them.
type siteReader struct {
	disk    *sources
	run     *recording.Run
	main    string
	scripts []*script
	numbers map[*text]int32
	texts   []*text
}

// plumbing is the modules of Node's that stand between a call and the hook that reports it, or below any microtask.
var plumbing = []string{
	"node:internal/async_hooks", "node:async_hooks", "node:internal/promise_hooks", "node:internal/process/task_queues",
	"node:internal/timers", "node:timers",
}

var timerTypes = []string{"Timeout", "Interval", "Immediate"}

// builtIns gives a site's API by its type and the function of V8's that is running.
var builtIns = map[string]map[string]string{
	"await": {"return": recording.ClosesGenerator},
	"then": {
		"catch": "catch", "finally": "finally",
		"all": "Promise.all", "allSettled": "Promise.allSettled", "any": "Promise.any", "race": "Promise.race",
	},
}

func (r *siteReader) read(n *siteNote) recording.Site {
	site := recording.Site{Type: n.Type, Callback: strings.TrimPrefix(n.Callback, "bound "), Bare: true}
	// Whatever Node does for a request or a handle, it does for whoever called Node.
	throughNode := n.Type == strings.ToUpper(n.Type) || n.Type == "print" || n.Type == "exit" || n.Type == "change"
	var calls int
	var inBuiltIn, leftNode, leftOwn, setsTimeout bool
	for _, f := range r.callsOf(n) {
		sc := r.scripts[f.File]
		if sc.name == "" && site.Bare && !f.Async {
			site.API, inBuiltIn = cmp.Or(builtIns[n.Type][f.Name], site.API), true
		}
		if sc.name == "" || sc.isOurs || slices.Contains(plumbing, sc.name) {
			continue
		}
		frame, library, isOwn := r.frame(sc, f)
		if f.Async {
			if isOwn && site.Frames == nil && site.Waiter == nil {
				site.Waiter = &frame
			}
			continue
		}
		switch calls++; {
		case isOwn:
			if site.Frames == nil && !leftNode && (throughNode || site.Library == "timers" && slices.Contains(timerTypes, n.Type)) {
				site.Library = ""
			} else if site.Frames == nil && !leftNode && setsTimeout && n.Type == "Timeout" {
				site.Library, site.Callback = "", ""
			} else if site.Bare && !inBuiltIn && n.Type == "promise" {
				site.API = recording.CallsAsync
			}
			if site.Frames = append(site.Frames, frame); !leftOwn {
				site.Nested++
			}
		case site.Frames != nil:
			site.Module = site.Module || !leftOwn && sc.name == "node:internal/modules/esm/module_job"
			leftOwn = true
		case strings.HasPrefix(sc.name, "node:internal/bootstrap/switches/") && n.Type != "print": // it sets up stdio
			site.Library, leftNode = "process", true
		case sc.isNode && !leftNode:
			setsTimeout = strings.HasSuffix(f.Name, "setTimeout") || f.Name == "setStreamTimeout" // of a socket or a request
			if site.Library = cmp.Or(site.Library, library); throughNode {
				site.API = cmp.Or(f.Name[strings.LastIndexByte(f.Name, '.')+1:], site.API)
			}
		case !sc.isNode:
			site.Library, leftNode = library, true
		}
		site.Bare = false
	}
	site.Resumed = calls == 1
	return site
}

// callsOf leaves out the constructor that a then calls for a subclass of Promise, and any frame whose file was not noted.
func (r *siteReader) callsOf(n *siteNote) []frameNote {
	frames := n.Frames
	if unknown := slices.IndexFunc(frames, func(f frameNote) bool { return f.File >= len(r.scripts) }); unknown >= 0 {
		frames = frames[:unknown]
	}
	if n.Type == "then" {
		return frames[max(0, slices.IndexFunc(frames, func(f frameNote) bool { return r.scripts[f.File].isOurs })):]
	}
	return frames
}

func (r *siteReader) frame(sc *script, f frameNote) (frame recording.Frame, library string, isOwn bool) {
	t, line, col, library := r.disk.locate(sc, f.Line, f.Col)
	if t == nil {
		return frame, cmp.Or(library, "eval"), false
	}
	return recording.Frame{Function: f.Name, File: r.number(t), Line: line, Col: col}, "", true
}

func (r *siteReader) number(t *text) int32 {
	number, known := r.numbers[t]
	if !known {
		number, r.texts = int32(len(r.texts)), append(r.texts, t)
		r.numbers[t] = number
	}
	return number
}

// putMainFirst names the run, and gives it its files.
func (r *siteReader) putMainFirst() {
	first := r.mainText()
	if first != nil {
		r.run.Script = first.name
	} else if r.run.Script = "node"; r.main != "" {
		r.run.Script = filepath.ToSlash(filepath.Join(packageOf(r.main), filepath.Base(r.main)))
	}
	if first != nil {
		main := r.number(first)
		r.texts[0], r.texts[main] = first, r.texts[0]
		renumber := func(f *recording.Frame) {
			if f != nil && (f.File == 0 || f.File == main) {
				f.File = main - f.File
			}
		}
		for _, site := range r.run.Sites {
			renumber(site.Waiter)
			for i := range site.Frames {
				renumber(&site.Frames[i])
			}
		}
	}
	for _, t := range r.texts {
		r.run.Files = append(r.run.Files, recording.File{Name: t.name, Text: t.content})
	}
}

// mainText gives the main file as the person wrote it, or nil if it is not theirs.
func (r *siteReader) mainText() *text {
	if r.run.Worker != 0 && len(r.texts) > 0 { // Node does not tell a Worker its file until later
		return r.texts[0]
	} else if r.main == "" && len(r.texts) == 0 {
		return nil
	}
	if resolved, err := filepath.EvalSymlinks(r.main); err == nil && r.main != "" {
		r.main = resolved
	}
	isMain := func(sc *script) bool {
		path := pathOf(sc.name)
		return sc.name == "[eval]" || r.main != "" && (path == r.main || strings.TrimSuffix(path, filepath.Ext(path)) == r.main)
	}
	main := r.disk.script(&fileNote{Name: r.main})
	if n := slices.IndexFunc(r.scripts, isMain); n >= 0 {
		main = r.scripts[n]
	}
	if main.origins == nil || main.text == nil {
		return main.text
	}
	for line := len(main.text.lines); line > 0; line-- { // a bundle ends with its entry
		if t, _, _, _ := r.disk.locate(main, line, 1); t != nil {
			return t
		}
	}
	return nil
}
