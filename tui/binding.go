package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/dialog"
)

// keyTable is the only source of what keys do, of the help, of the footer's keys and of docs/keys.md.
type keyTable []keyGroup

type keyGroup struct {
	id       string
	scope    dialog.Scope
	bindings []binding
}

func (g keyGroup) title() string { return words.Say("keys.group." + g.id) }

// binding is one row of the key table: an action, with keys for one direction or for both.
type binding struct {
	action            string
	forward, backward key.Binding
	do                func(direction int)
	traits            traits
}

type traits uint8

const (
	needsRun   traits = 1 << iota // a saved trace cannot do it
	takesInput                    // the keys after it are text
)

func both(action, forward, backward string, do func(direction int)) binding {
	keys := func(names string) key.Binding { return key.NewBinding(key.WithKeys(strings.Fields(names)...)) }
	return binding{action: action, forward: keys(forward), backward: keys(backward), do: do}
}

func one(action, keys string, do func()) binding {
	return both(action, keys, "", func(int) { do() })
}

func (b binding) with(t traits) binding {
	b.traits = t
	return b
}

func (b binding) help() string { return words.Say("keys.action." + b.action) }

// find gives the binding of a key in some scopes, or nil.
func (t keyTable) find(pressed tea.KeyPressMsg, scopes []dialog.Scope) (found *binding, direction int) {
	for _, group := range t {
		if group.scope != dialog.Anywhere && !slices.Contains(scopes, group.scope) {
			continue
		}
		for n, b := range group.bindings {
			if key.Matches(pressed, b.forward) {
				return &group.bindings[n], model.Forward
			}
			if key.Matches(pressed, b.backward) {
				return &group.bindings[n], model.Backward
			}
		}
	}
	return nil, 0
}

// opensText reports whether input to the panes is text, or opens a place to type some.
func (t keyTable) opensText(msg tea.Msg) bool {
	if pressed, isKey := msg.(tea.KeyPressMsg); isKey {
		b, _ := t.find(pressed, []dialog.Scope{dialog.InPanes})
		return b != nil && b.traits&takesInput != 0
	}
	_, pasted := msg.(tea.PasteMsg)
	return pasted
}

// keysOf gives a short label for an action's keys.
func (t keyTable) keysOf(action string) string {
	for _, group := range t {
		if n := slices.IndexFunc(group.bindings, func(b binding) bool { return b.action == action }); n >= 0 {
			label, _, _ := strings.Cut(group.bindings[n].label(), " shift+")
			return label
		}
	}
	return ""
}

// label gives the first key of each direction. Arrows stand as on the keyboard.
func (b binding) label() string {
	var keys []string
	for _, names := range b.keyNames() {
		keys = append(keys, names[0])
	}
	switch label := strings.Join(keys, " "); label {
	case "→ ←":
		return "←→"
	case "↓ ↑":
		return "↑↓"
	default:
		return label
	}
}

// keyNames spells the keys of each direction as people know them.
func (b binding) keyNames() (directions [][]string) {
	symbols := map[string]string{"right": "→", "left": "←", "up": "↑", "down": "↓"}
	for _, keys := range [][]string{b.forward.Keys(), b.backward.Keys()} {
		var names []string
		for _, name := range keys {
			last := strings.LastIndexByte(name, '+') + 1
			if symbol, found := symbols[name[last:]]; found {
				name = name[:last] + symbol
			}
			names = append(names, name)
		}
		if names != nil {
			directions = append(directions, names)
		}
	}
	return directions
}
