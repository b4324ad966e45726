package dom

import (
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

func (t *Tree) compile(selector string) (cascadia.Matcher, error) {
	if matcher, known := t.selectors[selector]; known {
		return matcher, nil
	}
	matcher, err := cascadia.ParseGroupWithPseudoElements(withStates(selector))
	if err == nil {
		t.selectors[selector] = matcher
	}
	return matcher, err
}

// Matches reports whether an element fits a selector.
func (t *Tree) Matches(id ID, selector string) (bool, error) {
	matcher, err := t.compile(selector)
	return err == nil && matcher.Match(t.nodes[id]), err
}

// Query lists the elements inside root that fit a selector, in document order. With all false it stops at the first.
func (t *Tree) Query(root ID, selector string, all bool) (found []ID, err error) {
	matcher, err := t.compile(selector)
	if err != nil {
		return nil, err
	}
	if strings.Contains(selector, ":scope") {
		t.SetAttribute(root, scopeState, "")
		defer t.RemoveAttribute(root, scopeState)
	}
	for n := range t.nodes[root].Descendants() {
		if n.Type == html.ElementNode && matcher.Match(n) {
			found = append(found, t.id(n))
			if !all {
				break
			}
		}
	}
	return found, nil
}

// ByID finds the document's first element with that id attribute.
func (t *Tree) ByID(name string) ID {
	hasName := func(n *html.Node) bool {
		value, ok := attribute(n, "id")
		return ok && value == name
	}
	switch candidates := t.named[name]; len(candidates) {
	case 0:
	case 1:
		if hasName(candidates[0]) && contains(t.nodes[Root], candidates[0]) {
			return t.id(candidates[0])
		}
	default:
		for n := range t.nodes[Root].Descendants() {
			if hasName(n) {
				return t.id(n)
			}
		}
	}
	return None
}

// Mark gives an element a number, and returns a selector that finds it by that wherever it moves.
// Scripts cannot see the mark.
func (t *Tree) Mark(id ID, number int) (selector string) {
	t.SetAttribute(id, markState, strconv.Itoa(number))
	return "[" + markState + `="` + strconv.Itoa(number) + `"]`
}

// Name names an element for people: "button#save", or "li.done".
func (t *Tree) Name(id ID) string {
	name := t.Data(id)
	if value, _ := t.Attribute(id, "id"); value != "" {
		return name + "#" + value
	}
	classes, _ := t.Attribute(id, "class")
	for class := range strings.FieldsSeq(classes) {
		return name + "." + class
	}
	return name
}

// Label adds the start of an element's own text to its Name: `button#save "Save"`.
func (t *Tree) Label(id ID) string {
	const longest = 24
	for child := range t.nodes[id].ChildNodes() {
		words := []rune(strings.Join(strings.Fields(child.Data), " "))
		if child.Type != html.TextNode || len(words) == 0 {
			continue
		}
		if len(words) > longest {
			words = append(words[:longest], '…')
		}
		return t.Name(id) + ` "` + string(words) + `"`
	}
	return t.Name(id)
}
