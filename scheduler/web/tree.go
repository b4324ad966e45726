package web

import (
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/web/dom"
)

var (
	ruleToggle      = model.NewRule("browser.toggle")
	ruleDialogClose = model.NewRule("page.dialog-close")
)

func nodeValue(id dom.ID) engine.Value { return engine.Int(int(id)) }

// treeCall is a call from the library to the tree, in which numbers stand for nodes.
type treeCall struct{ engine.Call }

func (c treeCall) node(i int) dom.ID { return dom.ID(c.Arg(i).Int()) }
func (c treeCall) text(i int) string { return c.Arg(i).String() }

// treeBinding is the library's way to the document.
type treeBinding struct {
	loop     *loop.Thread
	tasks    *taskQueue
	frames   *frames
	document *document
}

func (tb *treeBinding) install() {
	tb.loop.Host.Func("readyState", func(engine.Call) engine.Value { return tb.loop.VM.String(tb.document.state) })
	tb.loop.Host.Func("tree", func(engine.Call) engine.Value { return tb.object() })
	tb.loop.Host.Action("flushStyle", func(engine.Call) {
		tb.document.styled = true
		tb.frames.restyler.update()
	})
	tb.loop.Host.Func("hasMotion", func(engine.Call) engine.Value { return engine.Bool(tb.loop.Library.Loaded("css-motion")) })
	tb.loop.Host.Action("queueDialogClose", func(c engine.Call) {
		tb.tasks.queue(tb.tasks.libraryTask("close", c.Arg(0), ruleDialogClose))
	})
	tb.loop.Host.Action("queueToggle", func(c engine.Call) {
		t := tb.tasks.libraryTask("toggle", c.Arg(0), ruleToggle)
		t.At.Line = max(t.At.Line, 1)
		tb.tasks.queue(t)
	})
}

// object is the library's view of the tree.
func (tb *treeBinding) object() engine.Value {
	tree, object := tb.document.tree(), tb.loop.VM.Object()
	define := func(name string, f func(treeCall) engine.Value) {
		object.DefineMethod(name, func(c engine.Call) engine.Value { return f(treeCall{c}) })
	}
	for name, step := range map[string]func(dom.ID) dom.ID{
		"parent": tree.Parent, "first": tree.First, "last": tree.Last, "next": tree.Next, "previous": tree.Previous,
		"content": tree.Content,
	} {
		define(name, func(c treeCall) engine.Value { return nodeValue(step(c.node(0))) })
	}
	for name, read := range map[string]func(dom.ID) string{
		"data": tree.Data, "text": tree.Text, "innerHTML": tree.InnerHTML, "outerHTML": tree.OuterHTML,
		"namespace": tree.Namespace,
	} {
		define(name, func(c treeCall) engine.Value { return tb.loop.VM.String(read(c.node(0))) })
	}
	for name, read := range tb.questions(tree) {
		define(name, read)
	}
	for name, create := range tb.makers(tree) {
		define(name, func(c treeCall) engine.Value {
			id := create(c)
			tb.loop.Limiter.LimitMemory(tree.Size())
			return nodeValue(id)
		})
	}
	for name, change := range tb.changes(tree) {
		define(name, func(c treeCall) engine.Value {
			if tree.Contains(dom.Root, c.node(0)) {
				tb.frames.pageChanged()
				tb.document.noteRestyle(name, c.node(0))
			}
			change(c)
			tb.loop.Limiter.LimitMemory(tree.Size())
			return engine.Undefined
		})
	}
	define("setState", func(c treeCall) engine.Value {
		tree.SetState(c.node(0), c.text(1), c.Arg(2).Bool())
		tb.document.noteRestyle("setState", c.node(0))
		if tb.frames.restyler.isOn {
			tb.frames.pageChanged()
		}
		return engine.Undefined
	})
	return object
}

// questions answer null for a missing attribute or a selector that is not valid.
func (tb *treeBinding) questions(tree *dom.Tree) map[string]func(treeCall) engine.Value {
	return map[string]func(treeCall) engine.Value{
		"type":       func(c treeCall) engine.Value { return engine.Int(int(tree.Type(c.node(0)))) },
		"contains":   func(c treeCall) engine.Value { return engine.Bool(tree.Contains(c.node(0), c.node(1))) },
		"sheets":     func(treeCall) engine.Value { return tb.loop.VM.Strings(tree.Sheets()) },
		"byId":       func(c treeCall) engine.Value { return nodeValue(tree.ByID(c.text(0))) },
		"sheetValue": func(c treeCall) engine.Value { return tb.loop.VM.String(tree.SheetValue(c.node(0), c.text(1))) },
		"attribute": func(c treeCall) engine.Value {
			if value, found := tree.Attribute(c.node(0), c.text(1)); found {
				return tb.loop.VM.String(value)
			}
			return engine.Null()
		},
		"attributeNames": func(c treeCall) engine.Value { return tb.loop.VM.Strings(tree.AttributeNames(c.node(0))) },
		"matches": func(c treeCall) engine.Value {
			if fits, err := tree.Matches(c.node(0), c.text(1)); err == nil {
				return engine.Bool(fits)
			}
			return engine.Null()
		},
		"query": func(c treeCall) engine.Value {
			if found, err := tree.Query(c.node(0), c.text(1), c.Arg(2).Bool()); err == nil {
				return tb.nodeArray(found)
			}
			return engine.Null()
		},
	}
}

func (tb *treeBinding) nodeArray(nodes []dom.ID) engine.Value {
	values := make([]engine.Value, len(nodes))
	for i, node := range nodes {
		values[i] = nodeValue(node)
	}
	return tb.loop.VM.Array(values...)
}

func (tb *treeBinding) makers(tree *dom.Tree) map[string]func(treeCall) dom.ID {
	return map[string]func(treeCall) dom.ID{
		"create":    func(c treeCall) dom.ID { return tree.Create(dom.Type(c.Arg(0).Int()), c.text(1)) },
		"createSVG": func(c treeCall) dom.ID { return tree.CreateSVG(c.text(0)) },
		"clone":     func(c treeCall) dom.ID { return tree.Clone(c.node(0), c.Arg(1).Bool()) },
		"parse": func(c treeCall) dom.ID {
			fragment, err := tree.ParseFragment(c.node(0), tb.document.affordable(c.text(1)))
			tb.document.checkMarkup(err)
			return fragment
		},
	}
}

// changes each take the node that changes first.
func (tb *treeBinding) changes(tree *dom.Tree) map[string]func(treeCall) {
	return map[string]func(treeCall){
		"insert": func(c treeCall) { tree.Insert(c.node(0), c.node(1), c.node(2)) },
		"refill": func(c treeCall) {
			tb.document.checkMarkup(tree.Refill(c.node(0), tb.document.affordable(c.text(1)), c.Arg(2).Bool()))
		},
		"remove":          func(c treeCall) { tree.Remove(c.node(0)) },
		"setData":         func(c treeCall) { tree.SetData(c.node(0), c.text(1)) },
		"setAttribute":    func(c treeCall) { tree.SetAttribute(c.node(0), c.text(1), c.text(2)) },
		"removeAttribute": func(c treeCall) { tree.RemoveAttribute(c.node(0), c.text(1)) },
		"editSheet":       func(c treeCall) { tree.EditSheet(c.node(0), c.text(1)) },
		"setChecked":      func(c treeCall) { tree.SetChecked(c.node(0), c.Arg(1).Bool()) },
	}
}
