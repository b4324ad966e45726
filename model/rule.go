package model

// Rule is an index into the one table of rule ids. The zero Rule explains nothing.
type Rule uint16

var rules = make([]string, 1, 128)

// NewRule adds a rule to the table. Call it only to initialise a package-level variable.
// The id is stable and appears in exports. The rule's sentence is the catalogue's "rule."+id.
func NewRule(id string) Rule {
	rules = append(rules, id)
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
	return rules[r]
}
