package web

import (
	"cmp"
	"path"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var (
	ruleMainScript = model.NewRule("browser.main-script", "A script is a task, and runs to its end.")
	ruleScript     = model.NewRule("browser.script",
		"The parser runs a script as soon as it has read it, with microtasks but no tasks between one and the next.")
	ruleInsertedScript = model.NewRule("browser.inserted-script",
		"An inline script runs at once when another script puts it in the page.")
)

// scriptTypes are the MIME types of JavaScript.
const scriptTypes = `application/ecmascript application/javascript application/x-ecmascript application/x-javascript
text/ecmascript text/javascript text/javascript1.0 text/javascript1.1 text/javascript1.2 text/javascript1.3
text/javascript1.4 text/javascript1.5 text/jscript text/livescript text/x-ecmascript text/x-javascript`

// onlyScript stands for the element of a program that is not a page, whose document may not be built yet.
const onlyScript dom.ID = -1

// script is a script element's code, or the main file's.
type script struct {
	element dom.ID
	at      model.Span
	src     string
	format  source.Format
	// unit is nil for a src that does not exist.
	unit *source.Unit
	// compiled is set if the unit has been compiled already.
	compiled        engine.Value
	async, deferred bool
	// pending is set while others wait for it to come.
	pending bool
}

// isRemote reports whether the script has to come over the network.
func (s *script) isRemote() bool { return s.src != "" && !strings.HasPrefix(s.src, "data:") }

func (b *browser) installScripts() {
	b.Host.Func("currentScript", func(engine.Call) engine.Value {
		if b.page.current == onlyScript {
			found, _ := b.tree().Query(dom.Root, "script", false)
			return nodeValue(append(found, dom.None)[0])
		}
		return nodeValue(b.page.current)
	})
	b.Host.Action("startScript", func(c engine.Call) {
		s := b.scriptOf(dom.ID(c.Arg(0).Int()), b.Here())
		if s == nil {
			return
		}
		b.tree().SetState(s.element, dom.Unstarted, false)
		switch fetched := s.src != "" || s.unit == nil || s.format == source.Module; {
		case fetched && c.Arg(1).Bool():
			b.fetchInOrder(s)
		case fetched:
			b.fetchScript(s)
		default:
			b.runScript(s, ruleInsertedScript)
		}
	})
	// A handler is the body of a function, as a CommonJS file is. It finds its event in window.event.
	b.Host.Func("compileHandler", func(c engine.Call) engine.Value {
		return b.VM.Run(b.Compile(b.Inline(c.Arg(0).String(), b.Find(c.Arg(0).String()), source.CommonJS)))
	})
}

// mainScript compiles a program that is not a page, or ends the run at its syntax error.
func (b *browser) mainScript() *script {
	unit, compiled := b.LoadMain()
	return &script{element: onlyScript, at: model.Span{Line: 1}, format: unit.Format, unit: unit, compiled: compiled.Keep()}
}

// scriptOf reads a script element whose text starts at a place. It gives nil for one that has nothing to run.
func (b *browser) scriptOf(element dom.ID, at model.Span) *script {
	tree, s := b.tree(), &script{element: element, at: at}
	_, isFallback := tree.Attribute(element, "nomodule")
	switch kind := scriptType(tree, element); {
	case kind == "module":
		s.format, s.deferred = source.Module, true
	case kind == "importmap":
		b.NotModelled("import maps")
	case isFallback || !listed(scriptTypes, kind) || isForAnEvent(tree, element):
		return nil
	}
	_, s.async = tree.Attribute(element, "async")
	_, hasDefer := tree.Attribute(element, "defer")
	if src, has := tree.Attribute(element, "src"); has && src == "" {
		s.async = true // it fails from a task
		return s
	} else if has {
		s.src = src
		s.deferred, s.unit = s.deferred || hasDefer, b.external(s)
		return s
	}
	text := tree.Text(element)
	if text == "" {
		return nil
	}
	if b.inScript { // another script has inserted it
		at = b.Find(text)
	}
	s.async, s.unit = s.async && s.deferred, b.Inline(text, at, s.format)
	return s
}

func scriptType(tree *dom.Tree, element dom.ID) string {
	kind, typed := tree.Attribute(element, "type")
	if language, _ := tree.Attribute(element, "language"); !typed && language != "" {
		kind = "text/" + language
	}
	return strings.ToLower(strings.TrimSpace(cmp.Or(kind, "text/javascript")))
}

// isForAnEvent reports whether a script's old for and event attributes tie it to anything but the window's load.
func isForAnEvent(tree *dom.Tree, element dom.ID) bool {
	target, hasTarget := tree.Attribute(element, "for")
	event, hasEvent := tree.Attribute(element, "event")
	is := func(text, word string) bool { return strings.EqualFold(strings.TrimSpace(text), word) }
	return hasTarget && hasEvent && (!is(target, "window") || !is(event, "onload") && !is(event, "onload()"))
}

// fileOf gives the path of the project's file that a URL of the site names.
func (b *browser) fileOf(url string) string {
	project := b.Input.Program.Project()
	if strings.HasPrefix(url, "/") {
		return project.Root + url
	}
	return path.Join(path.Dir(project.Main), url)
}

// external loads a script's src: a data: URL, a supplied response or a file of the project.
func (b *browser) external(s *script) *source.Unit {
	if text, supplied := common.SuppliedBody(b.Loop, "", s.src); supplied {
		return b.Inline(text, s.at, s.format)
	}
	if !s.isRemote() {
		return b.DataURL(s.src, s.format)
	}
	if strings.Contains(s.src, "//") {
		b.Hint("evtui opens no network. To supply the script, pass --fetch " + s.src + "=TEXT.")
		b.NotModelled("scripts from other sites")
	}
	project := b.Input.Program.Project()
	request := source.Request{Specifier: "./" + s.src, From: project.Main, Import: true}
	if strings.HasPrefix(s.src, "/") {
		request.Specifier = project.Root + s.src
	}
	loader := b.Loader()
	loader.Dialect.Default = s.format
	file, err := loader.Resolve(request)
	if err != nil {
		return nil
	}
	unit, _ := loader.Load(file)
	return unit
}

// scriptFunction makes a function that runs text as a classic script, as a timer given a string does.
func (b *browser) scriptFunction(text string) engine.Value {
	unit := b.Inline(text, b.Find(text), source.Script)
	return b.VM.Function("", func(engine.Call) engine.Value { return b.VM.Run(b.Compile(unit)) })
}

// runScript runs a script and, unless another is running, its microtasks.
func (b *browser) runScript(s *script, rule model.Rule) {
	if s.unit == nil {
		b.Write(model.Stderr, "Failed to load resource: "+s.src+" was not found\n")
		b.Hint("To supply the script, put it beside the page or pass --fetch " + s.src + "=TEXT.")
		b.fireAtNode(s.element, "error", false)
		return
	}
	var unfetched error
	name, outer := "script", b.page.current
	do := func() {
		b.makeRedeclared(s.unit.Plain())
		if s.compiled.IsUndefined() {
			s.compiled = b.Compile(s.unit)
		}
		b.VM.Run(s.compiled)
	}
	b.page.current = s.element
	if s.unit.Format == source.Module {
		name, b.page.current = "module", dom.None
		do = func() { unfetched = b.runModule(s) }
	}
	t := b.NewTask(name, engine.Undefined, do)
	t.At = model.Span{File: s.at.File, Line: s.at.Line}
	b.VM.Scope(func() { b.run(t, rule) })
	b.page.current = outer
	if unfetched != nil {
		b.Write(model.Stderr, unfetched.Error()+"\n")
		if s.element != onlyScript {
			b.fireAtNode(s.element, "error", false)
		}
	} else if s.src != "" && b.Loaded("node") {
		b.fireAtNode(s.element, "load", false)
	}
}

// runModule throws a fault in a module's text, and gives one in fetching it. What it throws as it runs rejects a promise, and is reported from
// that one's microtask.
func (b *browser) runModule(s *script) (unfetched error) {
	if err := b.LinkModule(s.unit); err != nil {
		return err
	}
	thrown := b.VM.Try(func() {
		b.RunModule(s.unit, func(thrown *engine.Exception) {
			if thrown != nil {
				b.report(thrown.Value, s.at)
			}
		})
	})
	if thrown != nil {
		problem := thrown.Value.Keep()
		t := b.NewTask("module error", engine.Undefined, func() { b.report(problem.Unkeep(), s.at) })
		t.At = s.at
		b.QueueMicrotask(t)
	}
	return nil
}
