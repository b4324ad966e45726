package dom

import (
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

type styleRule struct {
	selector     cascadia.Sel
	declarations string
}

// SheetValue gives the value that the document's style elements declare for a property of an element, or "".
// The most specific rule wins, and the last among equals. At-rules, shorthands and !important are not interpreted.
func (t *Tree) SheetValue(id ID, property string) (value string) {
	var best cascadia.Specificity
	for _, style := range t.styles {
		if !contains(t.nodes[Root], style) {
			continue
		}
		for _, rule := range t.sheet(t.css(style)) {
			specificity := rule.selector.Specificity()
			declared := declaration(rule.declarations, property)
			if declared != "" && !specificity.Less(best) && rule.selector.Match(t.nodes[id]) {
				value, best = declared, specificity
			}
		}
	}
	return value
}

// An edit is the rules that a script has given a style element, which hold for as long as its text is the same.
type edit struct{ text, rules string }

// EditSheet replaces the rules of a style element, and leaves its text.
func (t *Tree) EditSheet(id ID, rules string) {
	style := t.nodes[id]
	t.size += len(rules) - len(t.edits[style].rules)
	delete(t.sheets, t.edits[style].rules)
	t.edits[style] = edit{text(style), rules}
}

func (t *Tree) css(style *html.Node) string {
	written := text(style)
	if e, edited := t.edits[style]; edited && e.text == written {
		return e.rules
	}
	return written
}

func declaration(declarations, property string) (value string) {
	for one := range strings.SplitSeq(declarations, ";") {
		if name, rest, _ := strings.Cut(one, ":"); strings.TrimSpace(name) == property {
			value = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(rest), "!important"))
		}
	}
	return value
}

// sheet gives the top-level rules of a style sheet, without those whose selector is not understood.
func (t *Tree) sheet(css string) []styleRule {
	rules, known := t.sheets[css]
	if known {
		return rules
	}
	plain := withoutComments(css)
	start, open, depth := 0, 0, 0
	for i, c := range plain {
		switch {
		case c == '{':
			if depth++; depth == 1 {
				open = i
			}
		case c == '}' && depth > 1:
			depth--
		case c == '}' && depth == 1:
			selectors, _ := cascadia.ParseGroup(withStates(plain[start:open]))
			for _, selector := range selectors {
				rules = append(rules, styleRule{selector, plain[open+1 : i]})
			}
			start, depth = i+1, 0
		case c == ';' && depth == 0:
			start = i + 1
		}
	}
	t.sheets[css] = rules
	return rules
}

func withoutComments(css string) string {
	var plain strings.Builder
	for css != "" {
		before, comment, _ := strings.Cut(css, "/*")
		plain.WriteString(before)
		_, css, _ = strings.Cut(comment, "*/")
	}
	return plain.String()
}
