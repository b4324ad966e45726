package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Styles gives the declarations of each element that is rendered, the weakest first.
func (t *Tree) Styles() map[ID]string {
	var rules []styleRule
	for _, css := range t.Sheets() {
		rules = append(rules, t.sheet(css)...)
	}
	slices.SortStableFunc(rules, func(x, y styleRule) int {
		first, second := x.selector.Specificity(), y.selector.Specificity()
		return slices.Compare(first[:], second[:])
	})
	styles := map[ID]string{}
	var visit func(parent *html.Node)
	visit = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			if n.Type != html.ElementNode {
				continue
			}
			if style := styleOf(n, rules); declaration(style, "display") != "none" {
				styles[t.id(n)] = style
				visit(n)
			}
		}
	}
	visit(t.nodes[Root])
	return styles
}

func styleOf(n *html.Node, rules []styleRule) string {
	var style strings.Builder
	_, hidden := attribute(n, "hidden")
	if _, open := attribute(n, "open"); hidden || n.Data == "head" || n.Data == "dialog" && !open {
		style.WriteString("display:none;")
	}
	for _, rule := range rules {
		if rule.selector.Match(n) {
			style.WriteString(rule.declarations)
			style.WriteByte(';')
		}
	}
	inline, _ := attribute(n, "style")
	return style.String() + inline
}

// Sheets gives the text of each style element in the document.
func (t *Tree) Sheets() (sheets []string) {
	for _, style := range t.styles {
		if contains(t.nodes[Root], style) {
			sheets = append(sheets, t.css(style))
		}
	}
	return sheets
}
