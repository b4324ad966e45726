// Package dom keeps a page's nodes: it parses, searches, styles and serialises them, and knows nothing of scripts.
package dom

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// ID names a node within its Tree.
type ID int

// None is no node, and Root is the document.
const (
	None ID = iota
	Root
)

// Type is a node's nodeType.
type Type int

// The types of node, numbered as in the DOM standard.
const (
	Element     Type = 1
	Text        Type = 3
	Instruction Type = 7
	Comment     Type = 8
	Document    Type = 9
	Doctype     Type = 10
	Fragment    Type = 11
)

// Tree holds a document and every node made for it, attached or not.
type Tree struct {
	nodes     []*html.Node
	ids       map[*html.Node]ID
	named     map[string][]*html.Node   // elements that have, or once had, each id attribute
	contents  map[*html.Node]*html.Node // each template's fragment
	styles    []*html.Node
	edits     map[*html.Node]edit
	sheets    map[string][]styleRule
	selectors map[string]cascadia.Matcher
	size      int
}

// New makes a tree with an empty document.
func New() *Tree {
	t := &Tree{
		nodes:     []*html.Node{nil},
		ids:       map[*html.Node]ID{nil: None},
		named:     map[string][]*html.Node{},
		contents:  map[*html.Node]*html.Node{},
		edits:     map[*html.Node]edit{},
		sheets:    map[string][]styleRule{},
		selectors: map[string]cascadia.Matcher{},
	}
	t.id(&html.Node{Type: html.DocumentNode})
	return t
}

// id gives a node's ID, and registers a node that is new.
func (t *Tree) id(n *html.Node) ID {
	id, known := t.ids[n]
	if known {
		return id
	}
	id = ID(len(t.nodes))
	t.nodes = append(t.nodes, n)
	t.ids[n] = id
	if name, ok := attribute(n, "id"); ok {
		t.named[name] = append(t.named[name], n)
	}
	if n.DataAtom == atom.Style {
		t.styles = append(t.styles, n)
	}
	return id
}

// NodeSize is the bytes that a node counts for, besides its text. It allows for the tables and for garbage.
const NodeSize = 500

// Size is roughly how many bytes the tree holds. A node that has been given an ID is held for good.
func (t *Tree) Size() int { return t.size }

// Create makes a detached node. data is an element's tag, or another node's text.
// A processing instruction keeps its target as an attribute.
func (t *Tree) Create(kind Type, data string) ID {
	t.size += NodeSize + len(data)
	switch kind {
	case Element:
		return t.id(&html.Node{Type: html.ElementNode, Data: data, DataAtom: atom.Lookup([]byte(data))})
	case Text:
		return t.id(&html.Node{Type: html.TextNode, Data: data})
	case Instruction:
		return t.id(&html.Node{Type: html.RawNode, Data: data})
	case Comment:
		return t.id(&html.Node{Type: html.CommentNode, Data: data})
	default:
		return t.id(&html.Node{Type: html.DocumentNode})
	}
}

// CreateSVG makes a detached element of SVG.
func (t *Tree) CreateSVG(tag string) ID {
	id := t.Create(Element, tag)
	t.nodes[id].Namespace = "svg"
	return id
}

// Namespace is "svg" or "math", or "" for an element of HTML.
func (t *Tree) Namespace(id ID) string { return t.nodes[id].Namespace }

// Type says what kind of node id is.
func (t *Tree) Type(id ID) Type {
	switch kind := t.nodes[id].Type; {
	case id == Root:
		return Document
	case kind == html.ElementNode:
		return Element
	case kind == html.TextNode:
		return Text
	case kind == html.RawNode:
		return Instruction
	case kind == html.CommentNode:
		return Comment
	case kind == html.DoctypeNode:
		return Doctype
	default:
		return Fragment
	}
}

// Data is an element's tag, or the text of a text or comment node.
func (t *Tree) Data(id ID) string { return t.nodes[id].Data }

// SetData changes the text of a text or comment node.
func (t *Tree) SetData(id ID, data string) {
	t.size += len(data) - len(t.nodes[id].Data)
	t.nodes[id].Data = data
}

// Parent is the node's parent.
func (t *Tree) Parent(id ID) ID { return t.id(t.nodes[id].Parent) }

// First is the node's first child.
func (t *Tree) First(id ID) ID { return t.id(t.nodes[id].FirstChild) }

// Last is the node's last child.
func (t *Tree) Last(id ID) ID { return t.id(t.nodes[id].LastChild) }

// Next is the node's next sibling.
func (t *Tree) Next(id ID) ID { return t.id(t.nodes[id].NextSibling) }

// Previous is the node's previous sibling.
func (t *Tree) Previous(id ID) ID { return t.id(t.nodes[id].PrevSibling) }

// Insert puts a detached child before one of parent's children, or last if before is None.
func (t *Tree) Insert(parent, child, before ID) {
	t.nodes[parent].InsertBefore(t.nodes[child], t.nodes[before])
}

// Remove detaches a node that has a parent.
func (t *Tree) Remove(id ID) { t.nodes[id].Parent.RemoveChild(t.nodes[id]) }

func moveChildren(from, to *html.Node) {
	for from.FirstChild != nil {
		child := from.FirstChild
		from.RemoveChild(child)
		to.AppendChild(child)
	}
}

// Contains reports whether inner is outer or lies inside it.
func (t *Tree) Contains(outer, inner ID) bool { return contains(t.nodes[outer], t.nodes[inner]) }

func contains(outer, inner *html.Node) bool {
	if outer.FirstChild == nil {
		return outer == inner
	}
	for inner != nil && inner != outer {
		inner = inner.Parent
	}
	return inner != nil
}

// Text joins all the text inside a node.
func (t *Tree) Text(id ID) string { return text(t.nodes[id]) }

func text(n *html.Node) string {
	var all strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			all.WriteString(inner.Data)
		}
	}
	return all.String()
}

// Clone copies a node, and with deep all that it holds.
func (t *Tree) Clone(id ID, deep bool) ID {
	n := t.nodes[id]
	twin := t.id(&html.Node{
		Type: n.Type, Data: n.Data, DataAtom: n.DataAtom, Namespace: n.Namespace,
		Attr: slices.DeleteFunc(slices.Clone(n.Attr), func(a html.Attribute) bool { return !isCloned(a.Key) }),
	})
	t.size += NodeSize
	if !deep {
		return twin
	}
	for child := range n.ChildNodes() {
		t.Insert(twin, t.Clone(t.id(child), true), None)
	}
	if content := t.contents[n]; content != nil {
		t.contents[t.nodes[twin]] = t.nodes[t.Clone(t.id(content), true)]
	}
	return twin
}

// Content is the fragment that holds a template's children.
func (t *Tree) Content(template ID) ID {
	n := t.nodes[template]
	if t.contents[n] == nil {
		t.contents[n] = &html.Node{Type: html.DocumentNode}
	}
	return t.id(t.contents[n])
}

// Attribute gives the value of an element's attribute, and whether it has one.
func (t *Tree) Attribute(id ID, name string) (string, bool) { return attribute(t.nodes[id], name) }

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// AttributeNames lists an element's attributes in the order they were added.
func (t *Tree) AttributeNames(id ID) (names []string) {
	for _, a := range t.nodes[id].Attr {
		if !isState(a.Key) {
			names = append(names, a.Key)
		}
	}
	return names
}

// SetAttribute adds or changes an attribute.
func (t *Tree) SetAttribute(id ID, name, value string) {
	n := t.nodes[id]
	if named := t.named[value]; name == "id" && (len(named) == 0 || named[len(named)-1] != n) {
		t.named[value] = append(named, n)
	}
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		t.size += len(value) - len(n.Attr[i].Val)
		n.Attr[i].Val = value
		return
	}
	t.size += len(name) + len(value)
	n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
}

// RemoveAttribute removes an attribute, if the element has it.
func (t *Tree) RemoveAttribute(id ID, name string) {
	n := t.nodes[id]
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}
