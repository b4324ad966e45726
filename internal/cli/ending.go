package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// conclude is the last word of a command that studies a run. A program that ran to its end, even
// by crashing, is a success, as is a recording that was stopped. Any other end is reported, and gives the exit code.
func (a *app) conclude(end model.End) error {
	if end.Reason.RanToEnd() || end.Reason == model.Cancelled {
		return nil
	}
	a.report(end)
	return exitCode(end.Code)
}

// report says on stderr why a run did not reach its end.
func (a *app) report(end model.End) {
	switch {
	case end.Syntax != nil:
		fmt.Fprint(a.stderr, syntaxReport(end.Syntax))
	case !end.Message.IsZero():
		a.remarkText(words.Of(end.Message))
		fmt.Fprint(a.stderr, end.Stack)
	}
}

// syntaxReport gives the position, the faulty line and a caret. Of a long line it shows the part
// around the caret.
func syntaxReport(e *model.SyntaxError) string {
	const reach = 36 // runes on each side
	line := []rune(e.Text)
	at := min(max(0, e.Col-1), len(line))
	first, end := 0, len(line)
	if len(line) > 2*reach {
		first, end = max(0, at-reach), min(len(line), at+reach)
	}
	before := strings.Map(plain.Rune, string(line[first:at]))
	after := strings.Map(plain.Rune, string(line[at:end]))
	if first > 0 {
		before = "…" + before
	}
	if end < len(line) {
		after += "…"
	}
	number := strconv.Itoa(e.Line)
	return fmt.Sprintf("%s\n %s | %s%s\n %*s | %*s^\n", plain.Line(words.Failure(e), plain.MaxLine),
		number, before, after, len(number), "", ansi.StringWidth(before), "")
}

// showPatience tells a person at a terminal that slow work is under way, unless done is called first.
func (a *app) showPatience(id string, args ...model.Arg) (done func()) {
	const moment = 1500 * time.Millisecond
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	timer := time.AfterFunc(moment, func() { a.remark(id, args...) })
	return func() { timer.Stop() }
}
