package view

import (
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/tui/canvas"
)

// Outline is a frame in words, for a reader who cannot see it.
type Outline struct {
	Explanation string
	Lists       [][]string   // each is a title, and then what a pane holds; empty panes are left out
	File        model.FileID // in the source pane
}

// OutlineOf tells what a layout draws.
func OutlineOf(l *Layout) Outline {
	o := Outline{File: l.source.id}
	for _, line := range l.prose.lines {
		text := strings.TrimSpace(line.String())
		o.Explanation += canvas.Gap(o.Explanation, text) + text
	}
	o.Explanation = strings.TrimSpace(o.Explanation)
	for _, pane := range l.Panes {
		items := l.list(pane.ID)
		if items.count == 0 {
			continue
		}
		texts := []string{items.countedTitle()}
		if l.stage.Split() {
			texts[0] = words.Say("screen.titled", words.S(letter(pane.ID.Side)+" "+l.columns.trace(pane.ID.Side).Runtime.Title), words.S(texts[0]))
		}
		first := 0
		if items.tail {
			first = max(0, items.count-mostRows)
		}
		for _, it := range items.items(first, min(first+mostRows, items.count)) {
			text := it.mark.Text + " " + Bounded(it.text)
			if len(it.asides) > 0 && it.asides[0].String() != "" {
				text += " · " + it.asides[0].String()
			}
			texts = append(texts, Prose(strings.TrimSpace(text), PlainText).Text)
		}
		o.Lists = append(o.Lists, texts)
	}
	return o
}
