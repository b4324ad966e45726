package cli

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/scheduler"
)

// addLimitFlags adds the flags that the message of a stopped run names.
func addLimitFlags(flags *pflag.FlagSet, l *scheduler.Limits) {
	*l = scheduler.DefaultLimits()
	flags.Var(duration(&l.Time), "timeout", "usage.flag.timeout")
	flags.Var(size(&l.Memory), "max-memory", "usage.flag.max-memory")
	flags.Var(count(&l.Callbacks), "max-callbacks", "usage.flag.max-callbacks")
	flags.Var(count(&l.Repeats), "max-repeats", "usage.flag.max-repeats")
	flags.Var(count(&l.Lines), "max-lines", "usage.flag.max-lines")
	flags.Var(size(&l.Output), "max-output", "usage.flag.max-output")
	flags.Var(count(&l.Steps), "max-steps", "usage.flag.max-steps")
}

// addSearchFlags adds the flags of a command that looks for other orders.
func (s *selection) addSearchFlags(flags *pflag.FlagSet) {
	s.budget = orders.Budget{Runs: orders.DefaultRuns, Time: orders.DefaultTime}
	flags.Var(count(&s.budget.Runs), "max-runs", "usage.flag.max-runs")
	flags.Var(duration(&s.budget.Time), "search-time", "usage.flag.search-time")
}

// limit is a flag's value that cannot be negative. 0 lifts the limit, and is stored as -1.
type limit[N ~int | ~int64] struct {
	value  *N
	kind   string
	parse  func(string) (int64, error)
	format func(int64) string
}

func (l limit[N]) Type() string   { return l.kind }
func (l limit[N]) String() string { return l.format(int64(max(0, *l.value))) }

func (l limit[N]) Set(text string) error {
	n, err := l.parse(text)
	if err != nil || n < 0 {
		return words.Error("cli.wants-limit", words.S(l.String()))
	}
	*l.value = N(n)
	if n == 0 {
		*l.value = -1
	}
	return nil
}

func count(value *int) pflag.Value {
	return limit[int]{value, "N",
		func(text string) (int64, error) { return strconv.ParseInt(strings.ReplaceAll(text, ",", ""), 10, 0) },
		func(n int64) string { return strconv.FormatInt(n, 10) }}
}

func size(value *int) pflag.Value {
	return limit[int]{value, "SIZE",
		func(text string) (int64, error) {
			n, err := humanize.ParseBytes(text)
			return int64(min(n, math.MaxInt)), err
		},
		func(n int64) string { return strings.ReplaceAll(humanize.IBytes(uint64(n)), " ", "") }}
}

func duration(value *time.Duration) pflag.Value {
	return limit[time.Duration]{value, "TIME",
		func(text string) (int64, error) {
			d, err := time.ParseDuration(text)
			return int64(d), err
		},
		func(n int64) string { return time.Duration(n).String() }}
}
