package web

import (
	"fmt"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/web/dom"
)

func nodeValue(id dom.ID) engine.Value { return engine.Int(int(id)) }

// treeCall is a call from the library to the tree, in which numbers stand for nodes.
type treeCall struct{ engine.Call }

func (c treeCall) node(i int) dom.ID { return dom.ID(c.Arg(i).Int()) }
func (c treeCall) text(i int) string { return c.Arg(i).String() }

// treeObject is the library's view of the tree.
func (b *browser) treeObject() engine.Value {
	tree, object := b.tree(), b.VM.Object()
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
	} {
		define(name, func(c treeCall) engine.Value { return b.VM.String(read(c.node(0))) })
	}
	for name, read := range b.treeQuestions(tree) {
		define(name, read)
	}
	for name, create := range b.treeMakers(tree) {
		define(name, func(c treeCall) engine.Value {
			id := create(c)
			b.LimitMemory(tree.Size())
			return nodeValue(id)
		})
	}
	for name, change := range b.treeChanges(tree) {
		define(name, func(c treeCall) engine.Value {
			if tree.Contains(dom.Root, c.node(0)) {
				b.pageChanged()
				b.noteRestyle(name, c.node(0))
			}
			change(c)
			b.LimitMemory(tree.Size())
			return engine.Undefined
		})
	}
	define("setState", func(c treeCall) engine.Value {
		tree.SetState(c.node(0), c.text(1), c.Arg(2).Bool())
		b.noteRestyle("setState", c.node(0))
		return engine.Undefined
	})
	return object
}

// noteRestyle marks an element whose change could start a transition, which takes an earlier style to start from.
func (b *browser) noteRestyle(change string, element dom.ID) {
	switch change {
	case "setAttribute", "removeAttribute", "setChecked", "setState":
		if b.page.styled || b.Now().At >= firstFrame {
			b.page.tree.SetState(element, dom.Restyled, true)
		}
	}
}

// treeQuestions answer null for a missing attribute or a selector that is not valid.
func (b *browser) treeQuestions(tree *dom.Tree) map[string]func(treeCall) engine.Value {
	return map[string]func(treeCall) engine.Value{
		"type":       func(c treeCall) engine.Value { return engine.Int(int(tree.Type(c.node(0)))) },
		"contains":   func(c treeCall) engine.Value { return engine.Bool(tree.Contains(c.node(0), c.node(1))) },
		"byId":       func(c treeCall) engine.Value { return nodeValue(tree.ByID(c.text(0))) },
		"sheetValue": func(c treeCall) engine.Value { return b.VM.String(tree.SheetValue(c.node(0), c.text(1))) },
		"attribute": func(c treeCall) engine.Value {
			if value, found := tree.Attribute(c.node(0), c.text(1)); found {
				return b.VM.String(value)
			}
			return engine.Null()
		},
		"attributeNames": func(c treeCall) engine.Value { return b.VM.Strings(tree.AttributeNames(c.node(0))) },
		"matches": func(c treeCall) engine.Value {
			if fits, err := tree.Matches(c.node(0), c.text(1)); err == nil {
				return engine.Bool(fits)
			}
			return engine.Null()
		},
		"query": func(c treeCall) engine.Value {
			if found, err := tree.Query(c.node(0), c.text(1), c.Arg(2).Bool()); err == nil {
				return b.nodeArray(found)
			}
			return engine.Null()
		},
	}
}

func (b *browser) nodeArray(nodes []dom.ID) engine.Value {
	values := make([]engine.Value, len(nodes))
	for i, node := range nodes {
		values[i] = nodeValue(node)
	}
	return b.VM.Array(values...)
}

func (b *browser) treeMakers(tree *dom.Tree) map[string]func(treeCall) dom.ID {
	return map[string]func(treeCall) dom.ID{
		"create": func(c treeCall) dom.ID { return tree.Create(dom.Type(c.Arg(0).Int()), c.text(1)) },
		"clone":  func(c treeCall) dom.ID { return tree.Clone(c.node(0), c.Arg(1).Bool()) },
		"parse": func(c treeCall) dom.ID {
			fragment, err := tree.ParseFragment(c.node(0), b.affordable(c.text(1)))
			b.checkMarkup(err)
			return fragment
		},
	}
}

// treeChanges each take the node that changes first.
func (b *browser) treeChanges(tree *dom.Tree) map[string]func(treeCall) {
	return map[string]func(treeCall){
		"insert":          func(c treeCall) { tree.Insert(c.node(0), c.node(1), c.node(2)) },
		"refill":          func(c treeCall) { b.checkMarkup(tree.Refill(c.node(0), b.affordable(c.text(1)), c.Arg(2).Bool())) },
		"remove":          func(c treeCall) { tree.Remove(c.node(0)) },
		"setData":         func(c treeCall) { tree.SetData(c.node(0), c.text(1)) },
		"setAttribute":    func(c treeCall) { tree.SetAttribute(c.node(0), c.text(1), c.text(2)) },
		"removeAttribute": func(c treeCall) { tree.RemoveAttribute(c.node(0), c.text(1)) },
		"editSheet":       func(c treeCall) { tree.EditSheet(c.node(0), c.text(1)) },
		"setChecked":      func(c treeCall) { tree.SetChecked(c.node(0), c.Arg(1).Bool()) },
	}
}

// affordable passes markup on, unless its nodes would go over the memory limit.
func (b *browser) affordable(markup string) string {
	b.LimitMemory(b.tree().Size() + len(markup) + strings.Count(markup, "<")*dom.NodeSize)
	return markup
}

// checkMarkup stops at markup that the parser refuses, which is only that nested too deep.
func (b *browser) checkMarkup(err error) {
	if err != nil {
		b.Halt(model.End{
			Reason: model.OverLimit, Code: model.ExitNeverEnds, At: b.Here(),
			Message: fmt.Sprintf("The page nests its elements more than %d deep, which is the most that evtui reads.", dom.Deepest),
		})
	}
}
