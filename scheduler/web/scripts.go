package web

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/common"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var (
	ruleMainScript     = model.NewRule("browser.main-script")
	ruleScript         = model.NewRule("browser.script")
	ruleInsertedScript = model.NewRule("browser.inserted-script")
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

// scripts reads script elements and runs their code.
type scripts struct {
	loop     *loop.Thread
	profile  *profile
	runner   *runner
	document *document
	bundler  *bundler

	current dom.ID // the classic script that is running
}

func (sc *scripts) install() {
	sc.loop.Imports.Importer.Locate = sc.bundler.locate
	sc.loop.Host.Func("currentScript", func(engine.Call) engine.Value {
		if sc.current == onlyScript {
			found, _ := sc.document.tree().Query(dom.Root, "script", false)
			return nodeValue(append(found, dom.None)[0])
		}
		return nodeValue(sc.current)
	})
	// A handler is the body of a function, as a CommonJS file is. It finds its event in window.event.
	sc.loop.Host.Func("compileHandler", func(c engine.Call) engine.Value {
		return sc.loop.VM.Run(sc.loop.Scripts.Compile(sc.loop.Scripts.Inline(c.Arg(0).String(), sc.loop.Source.Find(c.Arg(0).String()), source.CommonJS)))
	})
}

// mainScript compiles a program that is not a page, or ends the run at its syntax error.
func (sc *scripts) mainScript() *script {
	unit, compiled := sc.loop.Imports.LoadMain()
	return &script{element: onlyScript, at: model.Span{Line: 1}, format: unit.Format, unit: unit, compiled: compiled.Keep()}
}

// scriptOf reads a script element whose text starts at a place. It gives nil for one that has nothing to run.
func (sc *scripts) scriptOf(element dom.ID, at model.Span) *script {
	tree, s := sc.document.tree(), &script{element: element, at: at}
	_, isFallback := tree.Attribute(element, "nomodule")
	switch kind := scriptType(tree, element); {
	case kind == "module":
		s.format, s.deferred = source.Module, true
	case kind == "importmap":
		sc.bundler.addImportMap(tree.Text(element))
		return nil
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
		s.deferred, s.unit = s.deferred || hasDefer, sc.external(s)
		return s
	}
	text := tree.Text(element)
	if text == "" {
		return nil
	}
	if sc.runner.inScript { // another script has inserted it
		at = sc.loop.Source.Find(text)
	}
	s.async, s.unit = s.async && s.deferred, sc.loop.Scripts.Inline(text, at, s.format)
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
func fileOf(l *loop.Thread, url string) string {
	project := l.Input.Program.Project()
	if strings.HasPrefix(url, "/") {
		return project.Root + url
	}
	return path.Join(path.Dir(project.Main), url)
}

// external loads a script's src: a data: URL, a supplied response or a file of the project.
func (sc *scripts) external(s *script) *source.Unit {
	if text, supplied := common.SuppliedBody(sc.loop, "", s.src); supplied {
		return sc.loop.Scripts.Inline(text, s.at, s.format)
	}
	if !s.isRemote() {
		return sc.loop.Scripts.DataURL(s.src, s.format)
	}
	if strings.Contains(s.src, "//") {
		sc.loop.Hint(model.NewFact("browser.advice.foreign-script", model.Text(s.src)))
		sc.loop.NotModelled(model.NewFact("browser.unmodelled.foreign-script"))
	}
	project := sc.loop.Input.Program.Project()
	request := source.Request{Specifier: "./" + s.src, From: project.Main, Import: true}
	if strings.HasPrefix(s.src, "/") {
		request.Specifier = project.Root + s.src
	}
	loader := sc.loop.Imports.Loader()
	loader.Dialect.Default = s.format
	file, err := loader.Resolve(request)
	if err != nil {
		return nil
	}
	unit, _ := loader.Load(file)
	return unit
}

// scriptFunction makes a function that runs text as a classic script, as a timer given a string does.
func scriptFunction(l *loop.Thread, text string) engine.Value {
	unit := l.Scripts.Inline(text, l.Source.Find(text), source.Script)
	return l.VM.Function("", func(engine.Call) engine.Value { return l.VM.Run(l.Scripts.Compile(unit)) })
}

// run runs a script and, unless another is running, its microtasks.
func (sc *scripts) run(s *script, rule model.Rule) {
	if s.unit == nil {
		sc.loop.Write(model.Stderr, "Failed to load resource: "+s.src+" was not found\n")
		sc.loop.Hint(model.NewFact("browser.advice.missing-script", model.Text(s.src)))
		sc.document.fireAtNode(s.element, "error", false)
		return
	}
	var unfetched error
	name, outer := "script", sc.current
	do := func() {
		sc.makeRedeclared(s.unit.Plain())
		if s.compiled.IsUndefined() {
			s.compiled = sc.loop.Scripts.Compile(s.unit)
		}
		sc.loop.VM.Run(s.compiled)
	}
	sc.current = s.element
	if s.unit.Format == source.Module {
		name, sc.current = "module", dom.None
		do = func() { unfetched = sc.runModule(s) }
	}
	t := sc.loop.NewTask(name, engine.Undefined, do)
	t.At = model.Span{File: s.at.File, Line: s.at.Line}
	sc.loop.VM.Scope(func() { sc.runner.run(t, rule) })
	sc.current = outer
	if unfetched != nil {
		sc.loop.Write(model.Stderr, unfetched.Error()+"\n")
		if s.element != onlyScript {
			sc.document.fireAtNode(s.element, "error", false)
		}
	} else if s.src != "" && sc.loop.Library.Loaded("node") {
		sc.document.fireAtNode(s.element, "load", false)
	}
}

// runModule throws a fault in a module's text, and gives one in fetching it. What it throws as it runs rejects a promise, and is reported from
// that one's microtask.
func (sc *scripts) runModule(s *script) (unfetched error) {
	if err := sc.loop.Imports.LinkModule(s.unit); err != nil {
		return err
	}
	thrown := sc.loop.VM.Try(func() {
		sc.loop.Imports.RunModule(s.unit, func(thrown *engine.Exception) {
			if thrown != nil {
				sc.runner.report(thrown.Value, s.at)
			}
		})
	})
	if thrown != nil {
		problem := thrown.Value.Keep()
		t := sc.loop.NewTask("module error", engine.Undefined, func() { sc.runner.report(problem.Unkeep(), s.at) })
		t.At = s.at
		sc.loop.Microtasks.Queue(t)
	}
	return nil
}

// makeRedeclared makes the globals that a script declares again, as in `var X = window.X || window.WebKitX`.
// A var leaves an existing global alone, but would hide one that is yet to be made.
func (sc *scripts) makeRedeclared(code string) {
	const shortest = len("top")
	global := sc.loop.VM.Global()
	for _, rest, found := strings.Cut(code, "var "); found; _, rest, found = strings.Cut(rest, "var ") {
		name := rest[:max(0, strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }))]
		if len(name) < shortest || !sc.profile.isRealGlobal(name) || !global.Has(name) {
			continue
		}
		if _, made := global.Own(name); !made { // it is an accessor, which the global object inherits
			key := sc.loop.VM.String(name)
			global.DefineProperty(key, engine.Property{
				Getter: global.Method("__lookupGetter__", key), Setter: global.Method("__lookupSetter__", key),
			})
		}
	}
}
