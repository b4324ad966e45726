package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Insertion is one act of the parser: it appends Child, still empty, to Parent.
type Insertion struct{ Parent, Child ID }

// Deepest is how far elements may nest in markup, which is the parser's limit.
const Deepest = 512

// Parse reads a page and gives the insertions that build it under Root, so that the caller can stop at each script.
// A script arrives whole, with its text. The only error is markup that nests deeper than Deepest.
func (t *Tree) Parse(page string) ([]Insertion, error) {
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return nil, err
	}
	for n := range document.Descendants() {
		if n.DataAtom == atom.Script { // those in a template stay so, and their clones run
			t.SetState(t.id(n), Unstarted, true)
		}
	}
	t.adopt(document)
	return t.takeApart(document, Root, nil), nil
}

func (t *Tree) takeApart(n *html.Node, as ID, insertions []Insertion) []Insertion {
	for n.FirstChild != nil {
		child := n.FirstChild
		n.RemoveChild(child)
		insertions = append(insertions, Insertion{as, t.id(child)})
		if child.DataAtom != atom.Script {
			insertions = t.takeApart(child, t.id(child), insertions)
		}
	}
	return insertions
}

// ParseFragment reads markup as the content of an element like context, and gives a fragment that holds it.
func (t *Tree) ParseFragment(context ID, markup string) (ID, error) {
	fragment, err := t.fragmentOf(t.nodes[context], markup, true)
	return t.id(fragment), err
}

// Refill replaces a node's children with text, or with what it stands for if it is markup.
func (t *Tree) Refill(parent ID, text string, isMarkup bool) error {
	n := t.nodes[parent]
	for old := range n.Descendants() {
		if _, held := t.ids[old]; !held {
			t.size -= NodeSize + len(old.Data)
		}
	}
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	fragment, err := t.fragmentOf(n, text, isMarkup)
	moveChildren(fragment, n)
	return err
}

func (t *Tree) fragmentOf(context *html.Node, text string, isMarkup bool) (fragment *html.Node, err error) {
	var nodes []*html.Node
	if isMarkup && strings.ContainsAny(text, "<&\r\x00") {
		nodes, err = html.ParseFragment(strings.NewReader(text), context)
	} else if text != "" {
		nodes = []*html.Node{{Type: html.TextNode, Data: text}}
	}
	fragment = &html.Node{Type: html.DocumentNode}
	for _, n := range nodes {
		fragment.AppendChild(n)
	}
	t.adopt(fragment)
	return fragment, err
}

// adopt takes in the freshly parsed nodes inside n. Only those that the tree must be able to find get an ID yet.
func (t *Tree) adopt(n *html.Node) {
	for child := range n.ChildNodes() {
		t.size += NodeSize + len(child.Data)
		t.adopt(child)
		if _, named := attribute(child, "id"); named || child.DataAtom == atom.Style {
			t.id(child)
		}
		if child.DataAtom == atom.Template {
			moveChildren(child, t.nodes[t.Content(t.id(child))])
		}
	}
}

// OuterHTML serialises a node as a browser does, which html.Render does not: it escapes quotes and closes void tags.
func (t *Tree) OuterHTML(id ID) string {
	var out strings.Builder
	t.write(&out, t.nodes[id])
	return out.String()
}

// InnerHTML serialises a node's children.
func (t *Tree) InnerHTML(id ID) string {
	var out strings.Builder
	t.writeChildren(&out, t.nodes[id])
	return out.String()
}

func (t *Tree) writeChildren(out *strings.Builder, n *html.Node) {
	if content := t.contents[n]; content != nil {
		n = content
	}
	for child := range n.ChildNodes() {
		t.write(out, child)
	}
}

var voidElements = [...]atom.Atom{
	atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta,
	atom.Source, atom.Track, atom.Wbr,
}

func (t *Tree) write(out *strings.Builder, n *html.Node) {
	switch n.Type {
	case html.RawNode:
		target, _ := attribute(n, "target")
		out.WriteString("<?" + target + " " + n.Data + "?>")
	case html.CommentNode:
		out.WriteString("<!--" + n.Data + "-->")
	case html.TextNode:
		if n.Parent != nil && (n.Parent.DataAtom == atom.Script || n.Parent.DataAtom == atom.Style) {
			out.WriteString(n.Data)
		} else {
			out.WriteString(escape(n.Data))
		}
	case html.ElementNode:
		out.WriteString("<" + n.Data)
		for _, a := range n.Attr {
			if !isState(a.Key) {
				out.WriteString(" " + a.Key + `="` + strings.ReplaceAll(escape(a.Val), `"`, "&quot;") + `"`)
			}
		}
		out.WriteString(">")
		if !slices.Contains(voidElements[:], n.DataAtom) {
			t.writeChildren(out, n)
			out.WriteString("</" + n.Data + ">")
		}
	}
}

func escape(text string) string {
	for _, pair := range [...][2]string{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\u00a0", "&nbsp;"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// Extent is a range of bytes in a page's source.
type Extent struct{ Start, End int }

// ScriptExtents finds the text of each script element that Parse inserts, in the same order.
func ScriptExtents(page string) (extents []Extent) {
	tokens := html.NewTokenizer(strings.NewReader(page))
	offset, templates, inScript := 0, 0, false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		offset += len(tokens.Raw())
		if inScript && kind == html.TextToken {
			extents[len(extents)-1].End = offset
		}
		name, _ := tokens.TagName()
		tag, opens := atom.Lookup(name), kind == html.StartTagToken || kind == html.SelfClosingTagToken
		inScript = opens && tag == atom.Script && templates == 0
		switch {
		case inScript:
			extents = append(extents, Extent{offset, offset})
		case tag == atom.Template && opens:
			templates++
		case tag == atom.Template && templates > 0:
			templates--
		}
	}
	return extents
}
