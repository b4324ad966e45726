package model

import (
	"math"
	"slices"
	"sync"
)

// foreignRules are those that files have cited and this evtui lacks. They are numbered after its own.
var foreignRules struct {
	sync.RWMutex
	interned[explanation]
}

// ruleFromFile finds a rule by its id. If there is none, it makes one that says what the file does.
func ruleFromFile(id, text string) Rule {
	if n := slices.IndexFunc(rules, func(e explanation) bool { return e.id == id }); n >= 0 {
		return Rule(n)
	}
	foreignRules.Lock()
	defer foreignRules.Unlock()
	if _, known := foreignRules.ids[explanation{id, text}]; !known && len(rules)+len(foreignRules.values) > math.MaxUint16 {
		return 0
	}
	return Rule(len(rules) + int(foreignRules.id(explanation{id, text})))
}

func (r Rule) explanation() explanation {
	if int(r) < len(rules) {
		return rules[r]
	}
	foreignRules.RLock()
	defer foreignRules.RUnlock()
	return foreignRules.values[int(r)-len(rules)]
}
