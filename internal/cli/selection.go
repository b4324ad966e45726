package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/loop"
	"github.com/evtui/evtui/scheduler/source"
)

// selection is the flags that say which program to run, and how.
type selection struct {
	preset, runtime, order string
	seed                   uint64
	slip                   uint16
	files, responses       []string
	limits                 scheduler.Limits
	budget                 orders.Budget
	launch                 loop.Launch
	beside                 string // the one runtime of a --compare, which needs a recording
	opensSaved             bool
}

// subject is a program that is ready to run, or a saved trace of one.
type subject struct {
	scheduler.Input
	preset   presets.Preset   // zero unless the program is one
	because  model.Fact       // why Runtime was chosen; zero if the user named it
	recorded recording.Choice // what saved is a trace of, if it is of a recording
	saved    *model.Trace     // if set, Input has only its main file and the name of its runtime
}

// Which of the optional flags a command takes.
const (
	withRuntime = 1 << iota
	withOrder
	withSlip
	withBudget
	withSaved  // no flag: the file may be a saved trace
	withSearch = withSlip | withBudget
)

// newSelection adds the flags to cmd.
func newSelection(cmd *cobra.Command, optional int) *selection {
	s, flags := &selection{slip: scheduler.DefaultSlip, opensSaved: optional&withSaved != 0}, cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&s.preset, "preset", "p", "", "usage.flag.preset")
	completeFlag(cmd, "preset", completePresets)
	if optional&withRuntime != 0 {
		flags.StringVarP(&s.runtime, "runtime", "r", "", "usage.flag.runtime")
		completeFlag(cmd, "runtime", completeRuntimes)
	}
	if optional&withOrder != 0 {
		flags.StringVar(&s.order, "order", "", "usage.flag.order")
	}
	flags.Uint64Var(&s.seed, "seed", 0, "usage.flag.seed")
	addEnvFlag(cmd)
	flags.StringArrayVar(&s.files, "file", nil, "usage.flag.file")
	flags.StringArrayVar(&s.responses, "fetch", nil, "usage.flag.fetch")
	if optional&withSlip != 0 {
		flags.Uint16Var(&s.slip, "slip", s.slip, "usage.flag.slip")
	}
	if optional&withBudget != 0 {
		s.addSearchFlags(flags)
	}
	if s.opensSaved {
		addRecordingFlags(flags)
	}
	addLimitFlags(flags, &s.limits)
	cmd.ValidArgsFunction = completePrograms
	return s
}

// load finds the program that args or the flags name, and prepares it.
func (s *selection) load(cmd *cobra.Command, args []string) (_ subject, err error) {
	if s.launch, args, err = readLaunch(cmd, args, s.limits); err != nil {
		return subject{}, err
	}
	if s.preset == "" {
		in, err := readInput(cmd, args)
		if err != nil {
			return subject{}, err
		} else if in.recording != nil {
			return s.prepareRecording(cmd, in.recording)
		} else if err := s.needsNoRecording(cmd); err != nil {
			return subject{}, err
		} else if in.trace != nil {
			return s.prepareSaved(cmd, in.trace)
		}
		return s.prepare(cmd.Context(), in.program, presets.Preset{})
	}
	if err := s.needsNoRecording(cmd); err != nil {
		return subject{}, err
	}
	if len(args) > 0 {
		return subject{}, words.Error("cli.file-or-preset", quoted(args[0]))
	}
	preset, err := findPreset(s.preset)
	if err != nil {
		return subject{}, err
	}
	program, err := source.FromBytes(preset.File, []byte(preset.Source))
	if err != nil {
		return subject{}, err
	}
	return s.prepare(cmd.Context(), program, preset)
}

// prepare applies the flags to a program.
func (s *selection) prepare(ctx context.Context, program *source.Program, preset presets.Preset) (sub subject, err error) {
	sub.preset = preset
	sub.Input = scheduler.Input{Program: program, Launch: s.launch, Seed: s.seed, Slip: cmp.Or(int(s.slip), -1), Limits: s.limits}
	sub.Files, err = parsePairs("file", "NAME", s.files, strings.Index)
	if err != nil {
		return sub, err
	}
	sub.Responses, err = parsePairs("fetch", "URL", s.responses, endOfURL)
	if err != nil {
		return sub, err
	}
	var runtime model.Runtime
	switch {
	case s.runtime != "":
		runtime, err = findRuntime(s.runtime)
	case preset.Name != "":
		runtime, err = findRuntime(preset.Runtimes[0])
		sub.because = model.NewFact("choose.preset")
	default:
		runtime, sub.because = scheduler.ChooseRuntime(program)
	}
	sub.Runtime = runtime.Name
	if err == nil && s.order != "" {
		sub.Choices, err = findOrder(ctx, sub.Input, s.order)
	}
	return sub, err
}

// parsePairs splits each KEY=TEXT of a flag at the = that find picks.
func parsePairs(flag, key string, pairs []string, find func(pair, separator string) int) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		at := find(pair, "=")
		if at <= 0 {
			return nil, words.Error("cli.wants-pair", words.S(flag), words.S(key), quoted(pair))
		}
		values[pair[:at]] = pair[at+1:]
	}
	return values, nil
}

// endOfURL finds the = that follows a URL, whose query has one of its own in each parameter.
func endOfURL(pair, separator string) int {
	last, inParameter := -1, false
	for i := range len(pair) {
		switch c := pair[i : i+1]; {
		case c == separator && !inParameter:
			return i
		case c == separator:
			last, inParameter = i, false
		case c == "?" || c == "&" && last >= 0:
			inParameter = true
		}
	}
	return last
}

// findOrder gives the choices of an id, after a short run to see that the program meets them.
func findOrder(ctx context.Context, in scheduler.Input, id string) ([]model.Choice, error) {
	const patience = 2 * time.Second
	in.Limits.Time = patience
	choices, err := orders.Parse(id)
	in.Choices = choices
	if err == nil {
		if len(choices) == 0 {
			return nil, nil
		}
		outcome, err := scheduler.Try(ctx, in)
		if err != nil || len(outcome.Causes) == len(choices) || outcome.End.Reason.CutShort() {
			return choices, err
		}
	}
	result, err := orders.Search(ctx, in, orders.Budget{Time: patience})
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, order := range result.Orders {
		ids = append(ids, order.ID)
	}
	return nil, unknown("cli.unknown.order", id, ids)
}

// loadAndAnnounce is load, and says which runtime was chosen if the user named none.
func (a *app) loadAndAnnounce(s *selection, cmd *cobra.Command, args []string) (subject, error) {
	sub, err := s.load(cmd, args)
	if err == nil {
		a.announce(sub)
	}
	return sub, err
}

func (a *app) announce(sub subject) {
	if c := sub.recorded; c.Recording != nil && len(c.Runs) > 1 {
		a.remark("record.showing", c.Run().Title(), model.Number(c.Index+1), model.Number(len(c.Runs)))
	}
	if !sub.because.IsZero() {
		a.remark("cli.using-runtime", words.S(sub.Runtime), words.S(sub.runtime().Title), sub.because)
	}
}

func (sub subject) runtime() model.Runtime {
	runtime, _ := scheduler.FindRuntime(sub.Runtime)
	return runtime
}
