package dom

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Selectors see only attributes, so the state that a pseudo-class needs is kept in hidden ones.
const (
	statePrefix  = "evtui-"
	checkedState = statePrefix + "checked"
	markState    = statePrefix + "mark"
	scopeState   = statePrefix + "scope"
	// isChecked prefers the state, and falls back on the checked attribute while there is none.
	isChecked = ":not([" + checkedState + "=false]):not(:not(:checked):not([" + checkedState + "=true]))"
)

// The states of an element that the browser keeps for itself. Each can be searched for as a pseudo-class.
const (
	// Unstarted is a script that will run once it is in the document and has code.
	Unstarted = "unstarted"
	// Restyled is an element that has changed since the page's style was first worked out.
	Restyled = "restyled"
)

func isState(attribute string) bool { return strings.HasPrefix(attribute, statePrefix) }

// isCloned reports whether a clone gets an attribute.
func isCloned(attribute string) bool {
	return !isState(attribute) || attribute == checkedState || attribute == statePrefix+Unstarted
}

// SetChecked sets what :checked says of an element, whatever its attributes say.
func (t *Tree) SetChecked(id ID, checked bool) {
	t.SetAttribute(id, checkedState, strconv.FormatBool(checked))
}

// SetState sets whether an element fits the pseudo-class of a name, such as focus.
func (t *Tree) SetState(id ID, name string, on bool) {
	if on {
		t.SetAttribute(id, statePrefix+name, "")
	} else {
		t.RemoveAttribute(id, statePrefix+name)
	}
}

var selectorPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|'[^']*'|\\.|::?[\w-]+\(?|[()]`)
})

// withStates rewrites the pseudo-classes that the selector engine lacks in terms of those that it has.
func withStates(selector string) string {
	if !strings.Contains(selector, ":") {
		return selector
	}
	var closers []string
	return selectorPart().ReplaceAllStringFunc(selector, func(part string) string {
		switch part {
		case ":checked":
			return isChecked
		case ":scope", ":focus", ":hover", ":active", ":target", ":" + Unstarted, ":" + Restyled:
			return "[" + statePrefix + part[1:] + "]"
		case ":focus-within":
			return ":not(:not([" + statePrefix + "focus]):not(:has([" + statePrefix + "focus])))"
		case ":is(", ":where(":
			closers = append(closers, "))")
			return ":not(:not("
		}
		if last := len(closers) - 1; part == ")" && last >= 0 {
			part, closers = closers[last], closers[:last]
		} else if strings.HasSuffix(part, "(") && part != `\(` {
			closers = append(closers, ")")
		}
		return part
	})
}
