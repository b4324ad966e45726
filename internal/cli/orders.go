package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

const (
	shownOrders = 20 // in text
	shownLines  = 40 // of one output, in text, and in JSON if the run does not end
	leadingSame = 5  // lines shown before a difference that lies further down
)

func (a *app) ordersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "orders [FILE|-]",
		Short:   "usage.orders.short",
		Long:    "usage.orders.long",
		Example: "  evtui orders --preset two-timers --runtime node10\n  evtui orders race.js --slip 6 --json",
		Args:    atMost(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "usage.flag.json")
	s := newSelection(cmd, withRuntime|withSearch)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sub, err := a.loadAndAnnounce(s, cmd, args)
		if err != nil {
			return err
		}
		result, err := a.search(cmd.Context(), sub.Input, s.budget)
		if err != nil {
			return err
		}
		usual := result.Orders[0].End
		if *asJSON {
			err = a.printJSON(ordersJSON{result.Complete, ordersAsJSON(result), sub.Runtime, result.Runs, words.Of(result.Assumption)})
		} else if usual.Reason != model.Invalid {
			a.printOrders(sub, result)
		}
		if err != nil {
			return err
		}
		return a.conclude(usual)
	}
	return cmd
}

func (a *app) search(ctx context.Context, in scheduler.Input, budget orders.Budget) (orders.Result, error) {
	defer a.showPatience("cli.still.searching")()
	return orders.Search(ctx, in, budget)
}

func (a *app) printOrders(sub subject, result orders.Result) {
	a.say("cli.orders.heading", words.S(sub.Program.Name), words.S(sub.runtime().Title), words.S(result.Summary()))
	for _, order := range result.Orders[:min(len(result.Orders), shownOrders)] {
		a.line("")
		a.say("cli.orders.order", words.S(order.ID), order.Cause)
		a.printOutput(order, result.Orders[0])
	}
	if more := len(result.Orders) - shownOrders; more > 0 {
		a.line("")
		a.say("cli.orders.more", words.N(more))
	}
	a.line("")
	switch {
	case result.Complete:
		a.line("%s", words.Of(result.Assumption))
		a.say("cli.orders.raise-slip")
	case result.Orders[0].End.Reason.CutShort():
		a.say("cli.orders.cut-short")
	default:
		a.say("cli.orders.incomplete", words.N(result.Runs))
		a.line("%s", words.Of(result.Assumption))
	}
}

// printOutput shows an outcome, and marks the first line that is not the reference's.
func (a *app) printOutput(order, reference orders.Order) {
	lines, differs := order.Stdout, order.Agreement(reference.Stdout)
	if order.Same(reference) {
		differs = -1
	}
	first, end := window(len(lines), differs)
	if first > 0 {
		a.line("    %s", words.Count("cli.orders.as-usual", first))
	}
	for n := first; n < end; n++ {
		a.line("  %s %s", marker(n == differs), lines[n])
	}
	if end < len(lines) {
		a.line("    %s", words.Count("cli.orders.more-lines", len(lines)-end))
	}
	if len(lines) == 0 {
		a.line("    %s", words.Say("cli.orders.no-output"))
	}
	if thrown, _, _ := strings.Cut(order.Uncaught.Message, "\n"); thrown != "" {
		a.line("    %s", words.Say("test.uncaught", words.S(thrown)))
	}
	if order.End.Code != 0 || reference.End.Code != 0 {
		a.line("    %s", words.Say("cli.exit-code", model.Number(order.End.Code)))
	}
}

// window picks which of many lines to show, so that the one at focus is among them.
func window(count, focus int) (first, end int) {
	if focus >= shownLines {
		first = focus - leadingSame
	}
	return first, min(count, first+shownLines)
}

func marker(on bool) string {
	if on {
		return "▸"
	}
	return " "
}

type ordersJSON struct {
	Complete   bool        `json:"complete"`
	Orders     []orderJSON `json:"orders"`
	Runtime    string      `json:"runtime"`
	Runs       int         `json:"runs"`
	Assumption string      `json:"assumption"`
}

type orderJSON struct {
	ID      string   `json:"id"`
	Stdout  []string `json:"stdout"`
	Exit    int      `json:"exit"`
	Cause   string   `json:"cause"`
	Omitted int      `json:"omitted,omitempty"` // lines
	Error   string   `json:"error,omitempty"`   // that nothing caught
}

func ordersAsJSON(result orders.Result) (list []orderJSON) {
	for _, order := range result.Orders {
		lines := order.Stdout
		if order.End.Reason == model.OverLimit {
			lines = lines[:min(len(lines), shownLines)]
		}
		list = append(list, orderJSON{
			order.ID, append([]string{}, lines...), order.End.Code, words.Of(order.Cause), len(order.Stdout) - len(lines),
			order.Uncaught.Message,
		})
	}
	return list
}
