package model

import "strings"

// Rule is an index into the one table of explanations. The zero Rule explains nothing.
type Rule uint16

type explanation struct{ id, text string }

var rules = make([]explanation, 1, 128)

// NewRule adds an explanation to the table. Call it only to initialise a package-level variable.
// The id is stable and appears in exports. The rule's sentence is the catalogue's "rule."+id, or else text.
func NewRule(id string, text ...string) Rule {
	rules = append(rules, explanation{id, strings.Join(text, "")})
	return Rule(len(rules) - 1)
}

// Rules lists the whole table.
func Rules() []Rule {
	all := make([]Rule, len(rules)-1)
	for i := range all {
		all[i] = Rule(i + 1)
	}
	return all
}

// ID is the rule's stable name, such as "timers.due".
func (r Rule) ID() string {
	if foreign, is := r.foreign(); is {
		return foreign.id
	}
	return rules[r].id
}

// Text is the rule as a sentence.
func (r Rule) Text() string { return rules[r].text }
