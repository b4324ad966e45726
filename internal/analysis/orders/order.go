// Package orders finds every outcome that a program can have, by running it again with other
// choices at the points where real runs differ.
package orders

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// usualID names the order that needs no choices.
const usualID = "usual"

// mostOptions is more than any choice point has, and keeps a slip within what the clock can hold.
const mostOptions = 1 << 30

// letters start the parts of an id, by model.Delay.
const letters = "cdnm"

const perMillisecond = 1000 // of a delay's Option

// Order is one distinct outcome, with the fewest choices that lead to it.
type Order struct {
	ID      string
	Cause   model.Fact
	Choices []model.Choice
	Stdout  []string
	End     model.End
	// Uncaught is the error that ended the run. Its Message is empty if none did.
	Uncaught model.Failure
}

// Same reports whether two orders print the same and exit alike.
func (o Order) Same(other Order) bool {
	return o.End.Code == other.End.Code && slices.Equal(o.Stdout, other.Stdout)
}

// Agreement counts the lines at the start of the order's output that match the given ones.
func (o Order) Agreement(lines []string) (n int) {
	for n < min(len(o.Stdout), len(lines)) && o.Stdout[n] == lines[n] {
		n++
	}
	return n
}

// Result is what a search found.
type Result struct {
	Orders     []Order // the usual one first; never empty
	Complete   bool    // every choice within the assumption was tried
	Sampled    bool    // the program draws random numbers, so no search of it is complete
	Runs       int
	Assumption model.Fact // what Complete rests on, as a sentence
}

// Summary counts the orders: "2 possible orders".
func (r Result) Summary() string {
	if !r.Complete {
		return words.Count("orders.at-least", len(r.Orders))
	}
	return words.Count("orders.count", len(r.Orders))
}

// Index gives the place of the order that has these choices, or -1.
func (r Result) Index(choices []model.Choice) int {
	return slices.IndexFunc(r.Orders, func(o Order) bool { return slices.Equal(o.Choices, choices) })
}

// ID spells choices, so that replaying an order needs no search: "c4-c9.2" takes the first other
// option at choice point 4, and the second at point 9. It starts with "r7" for the seventh other series
// of random numbers. "d3.31ms" makes operation 3 take that much longer, "n3.31ms" holds up only the news of it,
// and "m3.31ms" all but its first system call.
func ID(choices []model.Choice) string {
	if len(choices) == 0 {
		return usualID
	}
	parts := make([]string, len(choices))
	for i, c := range choices {
		parts[i] = string(letters[c.Delay]) + strconv.Itoa(c.Point)
		switch {
		case c.Point == model.DrawsPoint:
			parts[i] = "r" + strconv.Itoa(c.Option)
		case c.Delay != model.NoDelay && c.Option%perMillisecond == 0:
			parts[i] += "." + strconv.Itoa(c.Option/perMillisecond) + "ms"
		case c.Delay != model.NoDelay:
			parts[i] += "." + strconv.Itoa(c.Option) + "us"
		case c.Option > 1:
			parts[i] += "." + strconv.Itoa(c.Option)
		}
	}
	return strings.Join(parts, "-")
}

// Parse gives the choices that an id spells.
func Parse(id string) ([]model.Choice, error) {
	if id == usualID {
		return nil, nil
	}
	var choices []model.Choice
	for part := range strings.SplitSeq(id, "-") {
		c := parseChoice(part)
		if c.Option < 1 || c.Option > mostOptions || len(choices) > 0 && Compare(choices[len(choices)-1], c) >= 0 {
			break
		}
		choices = append(choices, c)
	}
	if ID(choices) != id {
		return nil, words.Error("orders.bad-id", words.S(strconv.Quote(id)))
	}
	return choices, nil
}

// parseChoice makes what it can of a part of an id. Spelling that again is the check.
func parseChoice(part string) model.Choice {
	c := model.Choice{Point: model.DrawsPoint, Option: 1}
	_, _ = fmt.Sscanf(part, "r%d", &c.Option)
	for kind, letter := range letters {
		var unit string
		if n, _ := fmt.Sscanf(part, string(letter)+"%d.%d%s", &c.Point, &c.Option, &unit); n > 0 {
			c.Delay = model.Delay(kind)
		}
		if unit == "ms" {
			c.Option = min(c.Option, mostOptions) * perMillisecond
		}
	}
	return c
}

// Compare gives the order in which an input lists its choices.
func Compare(a, b model.Choice) int {
	return cmp.Or(cmp.Compare(min(a.Delay, 1), min(b.Delay, 1)), a.Point-b.Point, cmp.Compare(a.Delay, b.Delay))
}
