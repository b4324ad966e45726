package model

import (
	"math"
	"slices"
	"sync"
)

type foreignRule struct{ id, text string }

// foreignRules are those that files have cited and this evtui lacks. They are numbered after its own.
var foreignRules struct {
	sync.RWMutex
	interned[foreignRule]
}

// FindRule gives a rule that a package which has been initialised has made.
func FindRule(id string) Rule {
	n := slices.Index(rules, id)
	if n < 0 {
		panic("no rule is named " + id)
	}
	return Rule(n)
}

// ruleFromFile finds a rule by its id. If there is none, it makes one that says what the file does.
func ruleFromFile(id, text string) Rule {
	for rule := range Rule(len(rules)) {
		if rule.ID() == id {
			return rule
		}
	}
	foreignRules.Lock()
	defer foreignRules.Unlock()
	if _, known := foreignRules.lookUp(foreignRule{id, text}); !known && len(rules)+len(foreignRules.values) > math.MaxUint16 {
		return 0
	}
	return Rule(len(rules) + int(foreignRules.id(foreignRule{id, text})))
}

func (r Rule) foreign() (rule foreignRule, is bool) {
	if int(r) < len(rules) {
		return rule, false
	}
	foreignRules.RLock()
	defer foreignRules.RUnlock()
	return foreignRules.values[int(r)-len(rules)], true
}

// SavedText gives the sentence that a file has for a rule that this evtui lacks.
func (r Rule) SavedText() (text string, isForeign bool) {
	rule, is := r.foreign()
	return rule.text, is
}
