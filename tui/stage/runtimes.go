package stage

import (
	"regexp"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// SetRuntime changes the runtime of the side in focus.
func (s *Stage) SetRuntime(name string) {
	inputs := s.inputs()
	inputs[s.Side].Runtime, inputs[s.Side].Choices = name, nil
	s.Because = model.Fact{}
	s.rerun(inputs, toPlace(s.place()))
}

// ToggleSplit keeps the side in focus, and drops the other or adds one.
func (s *Stage) ToggleSplit() {
	inputs, place := []scheduler.Input{s.Run().Input}, s.place()
	if s.Split() {
		s.dropped = s.Sides[1-s.Side].Input.Runtime
	} else {
		other := inputs[0]
		other.Runtime, other.Choices = s.partner(), nil
		inputs = append(inputs, other)
		s.Notice = words.Say("notice.split")
	}
	place.side, s.Side = 0, 0
	s.rerun(inputs, toPlace(place))
}

// newerThanNode10 matches the names of modules that it cannot load.
const newerThanNode10 = `['"](node:|worker_threads|\w+/promises)`

// partner picks a runtime to compare with: the one that was last beside this, or else the first
// other that has the APIs which the program uses.
func (s *Stage) partner() string {
	current := s.Run().Trace.Runtime
	needed, _ := scheduler.ChooseRuntime(s.Run().Input.Program)
	portable := scheduler.IsPortable(s.Run().Input.Program)
	var suitable []string
	for _, runtime := range scheduler.Runtimes() {
		if runtime.Name != current.Name && (portable || runtime.Browser == needed.Browser) {
			suitable = append(suitable, runtime.Name)
		}
	}
	preferred := []string{s.dropped, "browser", "node"}
	if !regexp.MustCompile(newerThanNode10).MatchString(s.Program.Text()) {
		preferred = append(preferred, "node10")
	}
	for _, name := range preferred {
		if slices.Contains(suitable, name) {
			return name
		}
	}
	if len(suitable) == 0 {
		return current.Name
	}
	return suitable[0]
}
