// Package orders finds every outcome that a program can have, by running it again with other
// choices at the points where real runs differ.
package orders

import (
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

// Order is one distinct outcome, with the fewest choices that lead to it.
type Order struct {
	ID      string
	Cause   model.Fact
	Choices []model.Choice
	Stdout  []string
	End     model.End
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
// of random numbers.
func ID(choices []model.Choice) string {
	if len(choices) == 0 {
		return usualID
	}
	parts := make([]string, len(choices))
	for i, c := range choices {
		if c.Point == model.DrawsPoint {
			parts[i] = "r" + strconv.Itoa(c.Option)
			continue
		}
		parts[i] = "c" + strconv.Itoa(c.Point)
		if c.Option > 1 {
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
	last := model.DrawsPoint - 1
	for part := range strings.SplitSeq(id, "-") {
		c := model.Choice{Point: model.DrawsPoint, Option: 1}
		_, _ = fmt.Sscanf(part, "r%d", &c.Option) // spelling it again, below, is the check
		_, _ = fmt.Sscanf(part, "c%d.%d", &c.Point, &c.Option)
		if c.Point <= last || c.Option < 1 || c.Option > mostOptions {
			break
		}
		choices = append(choices, c)
		last = c.Point
	}
	if ID(choices) != id {
		return nil, words.Error("orders.bad-id", words.S(strconv.Quote(id)))
	}
	return choices, nil
}
