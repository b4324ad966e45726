package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/analysis/flaky"
	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// shownErrorLines is how much of an error's message the text has.
const shownErrorLines = 12

// testReport is the results of each input.
type testReport struct {
	inputs  []scheduler.Input
	results [][]flaky.Result
	flags   string // that a replay needs
}

func (r testReport) count(verdict flaky.Verdict) (n int) {
	for _, result := range slices.Concat(r.results...) {
		if result.Verdict == verdict {
			n++
		}
	}
	return n
}

func (r testReport) exitCode() error {
	switch {
	case r.count(flaky.Flaky)+r.count(flaky.Failed) > 0:
		return exitCode(exitNo)
	case r.count(flaky.Unmodelled) > 0:
		return exitCode(model.ExitNotModelled)
	}
	return nil
}

// replay is the command that opens a finding on the screen.
func (r testReport) replay(in scheduler.Input, found *flaky.Finding) string {
	command := "evtui"
	if in.Program.Name == stdinName {
		command += " -"
	} else if !strings.Contains(r.flags, "--preset") {
		command += " " + forShell(in.Program.Name)
	}
	if command += r.flags; len(found.Choices) > 0 {
		command += " --order " + orders.ID(found.Choices)
	}
	for i, arg := range in.Args {
		if i == 0 {
			command += " --"
		}
		command += " " + forShell(arg)
	}
	return command
}

func (r testReport) print(a *app) {
	unfinished := 0
	for i, in := range r.inputs {
		a.line("%s", in.Program.Name)
		for _, result := range r.results[i] {
			name := cmp.Or(result.Name, words.Say("test.whole-file"))
			a.line("  %s %s", [...]string{"✔", "✖", "✖", "?", "-"}[result.Verdict], words.Say("test.result", words.S(name), verdictOf(result)))
			if result.Finding != nil {
				r.printFinding(a, in, result)
			} else if result.Verdict == flaky.Passed && !result.Complete {
				unfinished++
			}
		}
	}
	var counts []string
	for verdict, id := range [...]string{"test.count.passed", "test.count.flaky", "test.count.failed", "test.count.stopped", "test.count.skipped"} {
		if n := r.count(flaky.Verdict(verdict)); n > 0 {
			counts = append(counts, words.Count(id, n))
		}
	}
	a.line("")
	a.say("test.summary", words.N(len(slices.Concat(r.results...))), words.S(strings.Join(counts, words.Say("test.comma"))))
	if unfinished > 0 {
		a.say("test.unfinished", words.N(unfinished))
	}
	if r.count(flaky.Flaky) > 0 {
		a.say("test.how-to-replay")
	}
}

func verdictOf(result flaky.Result) model.Fact {
	switch {
	case result.Verdict != flaky.Passed:
		return model.NewFact([...]string{"", "test.is.flaky", "test.is.failed", "test.is.stopped", "test.is.skipped"}[result.Verdict])
	case result.Complete:
		return model.NewFact("test.is.passed-all", words.N(result.Orders))
	}
	return model.NewFact("test.is.passed-some", words.N(result.Orders))
}

func (r testReport) printFinding(a *app, in scheduler.Input, result flaky.Result) {
	found := result.Finding
	if found.Test != result.Name && found.Test != "" {
		a.line("      %s", words.Say("test.in", words.S(found.Test)))
	}
	if found.Place.Line != 0 {
		a.line("      %s:%d  %s", found.Place.File, found.Place.Line, found.Line)
	}
	lines := slices.DeleteFunc(strings.Split(problemOf(found), "\n"), func(line string) bool { return line == "" })
	for _, line := range lines[:min(len(lines), shownErrorLines)] {
		a.line("      %s", line)
	}
	if len(lines) > shownErrorLines {
		a.line("      %s", words.Count("cli.orders.more-lines", len(lines)-shownErrorLines))
	}
	for _, sentence := range found.Why {
		a.line("    %s", words.Of(sentence))
	}
	a.line("    %s", words.Say("test.replay", words.S(r.replay(in, found))))
}

func problemOf(found *flaky.Finding) string {
	if found.Problem.IsZero() {
		return found.Error
	}
	return words.Of(found.Problem)
}

type testsJSON struct {
	Complete bool       `json:"complete"`
	Tests    []testJSON `json:"tests"`
}

type testJSON struct {
	File     string       `json:"file"`
	Name     string       `json:"name"`
	Runtime  string       `json:"runtime"`
	Status   string       `json:"status"`
	Orders   int          `json:"orders"`
	Complete bool         `json:"complete"`
	Failure  *failureJSON `json:"failure,omitempty"`
}

type failureJSON struct {
	Order   string   `json:"order"`
	Test    string   `json:"test"`
	Message string   `json:"message"`
	File    string   `json:"file,omitempty"`
	Line    int32    `json:"line,omitempty"`
	Why     []string `json:"why"`
	Replay  string   `json:"replay"`
}

func (r testReport) asJSON() testsJSON {
	all := testsJSON{Complete: true}
	for i, in := range r.inputs {
		for _, result := range r.results[i] {
			test := testJSON{in.Program.Name, result.Name, in.Runtime, result.Verdict.String(), result.Orders, result.Complete, nil}
			if found := result.Finding; found != nil {
				test.Failure = &failureJSON{
					orders.ID(found.Choices), found.Test, problemOf(found), found.Place.File, found.Place.Line, []string{}, r.replay(in, found),
				}
				for _, sentence := range found.Why {
					test.Failure.Why = append(test.Failure.Why, words.Of(sentence))
				}
			}
			all.Complete = all.Complete && (result.Complete || result.Verdict == flaky.Skipped)
			all.Tests = append(all.Tests, test)
		}
	}
	return all
}
