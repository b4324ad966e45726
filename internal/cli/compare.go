package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/compare"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "compare [FILE|-]",
		Short:   "usage.compare.short",
		Long:    "usage.compare.long",
		Example: "  evtui compare --preset two-timers\n  evtui compare app.js --runtimes node,deno,bun --json",
		Args:    atMost(1),
	}
	list := cmd.Flags().String("runtimes", "", "usage.flag.runtimes")
	completeFlag(cmd, "runtimes", completeRuntimeList)
	asJSON := cmd.Flags().Bool("json", false, "usage.flag.json")
	s := newSelection(cmd, withSearch)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		sub, err := s.load(cmd, args)
		if err != nil {
			return err
		}
		if *list == "" {
			*list = usualRuntimes(sub)
			a.remark("cli.using-runtimes", words.S(*list))
		}
		runtimes, err := findRuntimes(*list)
		if err != nil {
			return err
		}
		if len(runtimes) < 2 {
			return words.Error("cli.compare.needs-two")
		}
		done := a.showPatience("cli.still.comparing")
		columns, err := compare.Runtimes(cmd.Context(), sub.Input, runtimes, s.budget)
		done()
		if err != nil {
			return err
		}
		return a.printComparison(columns, *asJSON)
	}
	return cmd
}

// usualRuntimes picks the runtimes to compare when the user has named none.
func usualRuntimes(sub subject) string {
	switch {
	case len(sub.preset.Runtimes) > 1:
		return strings.Join(sub.preset.Runtimes, ",")
	case scheduler.IsPortable(sub.Program):
		return "browser,node,node10"
	case !sub.runtime().Browser:
		return "node,node10,deno,bun"
	}
	return "browser,firefox"
}

func (a *app) printComparison(columns []compare.Column, asJSON bool) error {
	if !slices.ContainsFunc(columns, func(c compare.Column) bool { return c.Orders[0].End.Reason != model.Invalid }) {
		a.report(columns[0].Orders[0].End)
		return exitCode(exitUsage)
	}
	line := firstDifferentLine(columns)
	if !asJSON {
		a.printColumns(columns, line)
		a.printVerdicts(columns)
	} else if err := a.printJSON(comparisonAsJSON(columns, line)); err != nil {
		return err
	}
	for _, c := range columns {
		if end := c.Orders[0].End; !end.Reason.RanToEnd() && end.Reason != model.Invalid {
			end.Message = model.NewFact("end.unfinished", model.Text(c.Runtime.Title), end.Message)
			return a.conclude(end)
		}
	}
	if line >= 0 {
		return exitCode(exitNo)
	}
	return nil
}

// firstDifferentLine gives the first line on which any usual output leaves the first one, or -1.
func firstDifferentLine(columns []compare.Column) int {
	line := -1
	for _, c := range columns {
		if n := c.Orders[0].Agreement(columns[0].Orders[0].Stdout); c.Verdict.UsuallyDiffers && (line < 0 || n < line) {
			line = n
		}
	}
	return line
}

func (a *app) printColumns(columns []compare.Column, differs int) {
	row := func(label string, cell func(compare.Column) string) []string {
		cells := []string{label}
		for _, c := range columns {
			cells = append(cells, cell(c))
		}
		return cells
	}
	longest := 0
	for _, c := range columns {
		longest = max(longest, len(c.Orders[0].Stdout))
	}
	first, end := window(longest, differs)
	rows := [][]string{row("", func(c compare.Column) string { return c.Runtime.Title })}
	if first > 0 {
		rows = append(rows, row("", func(compare.Column) string { return "…" }))
	}
	for n := first; n < end; n++ {
		label := fmt.Sprintf("%s %*d", marker(n == differs), len(strconv.Itoa(end)), n+1)
		rows = append(rows, row(label, func(c compare.Column) string {
			if lines := c.Orders[0].Stdout; n < len(lines) {
				return lines[n]
			}
			return ""
		}))
	}
	if end < longest {
		rows = append(rows, row("", func(c compare.Column) string {
			return words.Count("cli.compare.more", max(0, len(c.Orders[0].Stdout)-end))
		}))
	}
	if slices.ContainsFunc(columns, func(c compare.Column) bool { return c.Orders[0].End.Code != 0 }) {
		rows = append(rows, row(marker(differs == longest), func(c compare.Column) string {
			return words.Say("cli.exit-code", model.Number(c.Orders[0].End.Code))
		}))
	}
	a.printTable(rows, max(12, terminalWidth()/len(columns)-6))
}

func (a *app) printVerdicts(columns []compare.Column) {
	first := columns[0]
	for _, c := range columns[1:] {
		a.line("")
		one, other, verdict := words.S(first.Runtime.Title), words.S(c.Runtime.Title), c.Verdict.Fact()
		if d := c.Difference; d != nil {
			a.say("cli.compare.verdict-from", one, other, verdict, model.Number(d.Line+1))
			a.line("  %s", words.Of(d.Facts[0]))
			a.line("  %s", words.Of(d.Facts[1]))
		} else {
			a.say("cli.compare.verdict", one, other, verdict)
		}
		if race := compare.Race(first, c); race != "" {
			a.line("  %s", race)
		}
	}
}

type comparisonJSON struct {
	Same     bool         `json:"same"`
	Line     int          `json:"line,omitempty"`
	Runtimes []columnJSON `json:"runtimes"`
}

type columnJSON struct {
	Runtime    string          `json:"runtime"`
	Stdout     []string        `json:"stdout"`
	Exit       int             `json:"exit"`
	Complete   bool            `json:"complete"`
	Orders     []orderJSON     `json:"orders"`
	Verdict    string          `json:"verdict,omitempty"`
	Difference *differenceJSON `json:"difference,omitempty"`
}

type differenceJSON struct {
	Line  int    `json:"line"`
	Steps [2]int `json:"steps"`
	Cause string `json:"cause"`
}

func comparisonAsJSON(columns []compare.Column, line int) comparisonJSON {
	result := comparisonJSON{Same: line < 0, Line: line + 1}
	for i, c := range columns {
		list := ordersAsJSON(c.Result)
		column := columnJSON{
			Runtime: c.Runtime.Name, Stdout: list[0].Stdout, Exit: list[0].Exit, Complete: c.Complete, Orders: list,
		}
		if i > 0 {
			column.Verdict = c.Verdict.String()
		}
		if d := c.Difference; d != nil {
			column.Difference = &differenceJSON{d.Line + 1, [2]int{d.Parts[0] + 1, d.Parts[1] + 1}, words.Of(d.Both())}
		}
		result.Runtimes = append(result.Runtimes, column)
	}
	return result
}
