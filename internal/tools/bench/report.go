//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// summary is the part of the figures that the manual keeps.
func (r results) summary() string {
	t := newTable("--:", "Program", "Node", "`run`", "Recorded")
	for _, costs := range slices.Concat(r.commands, r.others) {
		if costs.headline {
			t.row(costs.title, ms(costs.node.time), ms(costs.full[0].time), ms(costs.full[len(costs.full)-1].time))
		}
	}
	return strings.Join([]string{
		heading + "\nMeasured on " + r.machine + ".\n",
		"### Targets\n", targetTable(slices.Concat(r.targets(), r.benchmarks.flakyTargets(), r.computingTargets(), r.recording)), "### Against Node\n", t.String(),
	}, "\n")
}

// details is every other figure.
func (r results) details() string {
	return strings.Join([]string{
		"\n### Commands\n", "Whole processes. The columns from `json` to `evtui` are formats of `trace`, and `html` has 200 steps and `svg` 50.\n",
		costTable(r.commands, allCommands),
		"### Ten times the input\n", "Time / peak memory, as multiples of those for a tenth of the input.\n", r.growthTable(),
		"### Other programs\n", "`why` stands for a recorded run.\n", costTable(r.others, runAndRecord),
		"### The screen\n", r.screenTable(),
	}, "\n")
}

// table is a Markdown table.
type table struct{ strings.Builder }

func newTable(alignment string, titles ...string) *table {
	t := &table{}
	t.row(titles...)
	t.WriteString("|---|" + strings.Repeat(alignment+"|", len(titles)-1) + "\n")
	return t
}

func (t *table) row(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

// ms spells a time, and leaves a dash for none.
func ms(d time.Duration) string {
	switch {
	case d == 0:
		return "–"
	case d < 20*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	default:
		return words.Of(model.Duration(d))
	}
}

func titles(commands []command, first ...string) []string {
	for _, c := range commands {
		first = append(first, "`"+c.title+"`")
	}
	return first
}

func costTable(all []commandCosts, commands []command) string {
	t := newTable("--:", titles(commands, "Program", "Node")...)
	for _, costs := range all {
		cells := []string{costs.title, ms(costs.node.time)}
		for _, c := range costs.full {
			cells = append(cells, ms(c.time))
		}
		t.row(cells...)
	}
	return t.String()
}

// growth is the cost of an input over that of a tenth of it.
type growth struct{ time, memory float64 }

func (c commandCosts) growths() (all []growth) {
	for i, tenth := range c.tenth {
		full := c.full[i]
		all = append(all, growth{float64(full.time) / float64(tenth.time), float64(full.memory) / float64(tenth.memory)})
	}
	return all
}

func (r results) growthTable() string {
	t := newTable("--:", titles(allCommands, "Program")...)
	for _, costs := range r.commands {
		cells := []string{costs.title}
		for _, g := range costs.growths() {
			cells = append(cells, fmt.Sprintf("%.1f / %.1f", g.time, g.memory))
		}
		if len(cells) > 1 {
			t.row(cells...)
		}
	}
	return t.String()
}

func (r results) screenTable() string {
	t := newTable("--:", "Action", "Mean", "99th percentile")
	for _, b := range screenBenchmarks {
		t.row(b.title, ms(r.benchmarks.mean(b.name)), ms(r.benchmarks.p99(b.name)))
	}
	return t.String()
}
