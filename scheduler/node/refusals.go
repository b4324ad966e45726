package node

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/loop"
)

// refusals adds to the message of a run that stops at something not modelled.
type refusals struct{ *loop.Thread }

// explain names the package that needed it, and the command that steps the real runtime instead.
func (r refusals) explain(message model.Fact) model.Fact {
	if name, at := r.runningPackage(); name != "" {
		message = model.NewFact("packages.needed-by", message, model.Text(name), r.Source.Where(at))
	}
	recordable := slices.Contains(r.Runtime.Phases, model.PhasePending) // a recording follows libuv's loop
	if program := r.Input.Program; recordable && program.Path != "" {
		message = model.NewFact("packages.record", message, model.Text(shellWord(program.Name)))
	}
	return message
}

// runningPackage gives the package of the innermost frame that is not evtui's own, if that is in one.
func (r refusals) runningPackage() (name string, at model.Span) {
	const folder = "/node_modules/"
	for frame := r.VM.Top(); frame.Valid(); frame = frame.Caller() {
		unit := r.VM.UnitOf(frame.Code().Script())
		if unit == nil {
			continue
		}
		if !unit.Library {
			break
		}
		name, rest, _ := strings.Cut(unit.Path[strings.LastIndex(unit.Path, folder)+len(folder):], "/")
		if scoped, _, _ := strings.Cut(rest, "/"); strings.HasPrefix(name, "@") {
			name += "/" + scoped
		}
		return name, r.VM.Locate(frame.Instruction())
	}
	return "", at
}

// shellWord quotes a file's name if a shell would read anything into it.
func shellWord(name string) string {
	if !strings.ContainsAny(name, " \t\"'$&()*;<>?[]`{|}~!#") {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
