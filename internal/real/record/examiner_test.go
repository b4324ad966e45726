package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

const (
	// A real run may be held up anywhere, which can change the queues even of a program with one output.
	examinations = 6
	latePoints   = 6 // of the model's choice points
)

const testdata = "../../../testdata"

var generated = flag.Int("programs", 60, "how many generated programs to examine")

// TestTheModelAgreesWithARecording holds the model's callbacks and queues, not only its output, to those of
// the first of the test's Nodes, which has to be the one that is modelled.
func TestTheModelAgreesWithARecording(t *testing.T) {
	node := tracetest.Nodes(t)[0]
	programs := raceFreePrograms(t)
	tests, _ := fs.Glob(os.DirFS(testdata), "runners/*.js")
	for _, name := range tests {
		if strings.Count(name, ".") == 1 { // the others are Mocha's and Jest's
			programs[name] = read(t, filepath.Join(testdata, name))
		}
	}
	for seed := range uint64(*generated) {
		programs[fmt.Sprintf("generated/%d.js", seed)] = generate.RaceFree(seed, false)
	}
	for name, source := range programs {
		t.Run(name, func(t *testing.T) {
			file := path.Base(name)
			examiner{tangled: path.Dir(name) == "generated", reports: path.Dir(name) == "runners"}.hold(t, tracetest.Named(t, "node", file, source), func() Outcome {
				return recordIn(t, map[string]string{file: source}, node, file)
			})
		})
	}
	for _, run := range tracetest.ProjectRuns(t, testdata+"/projects") {
		if run.Runtime != "node" || len(run.Stdout) == 0 { // Node refuses the others as it loads them
			continue
		}
		t.Run("projects/"+run.Name(), func(t *testing.T) {
			in := run.Input(t)
			examiner{}.hold(t, in, func() Outcome {
				cmd := exec.Command(node, append([]string{run.Entry}, run.Args...)...)
				cmd.Dir, cmd.Stdin, cmd.Env = run.Folder, strings.NewReader(run.Stdin), append(os.Environ(), in.Env...)
				return recordExactly(t, cmd)
			})
		})
	}
}

// hold fails unless some recording agrees with the model's run, or with one in which something is late.
func (x examiner) hold(t *testing.T, in scheduler.Input, record func() Outcome) {
	t.Parallel()
	models := []*model.Trace{tracetest.Trace(t, in)}
	var err error
	for n := range examinations {
		real := record().Recording.Runs[0].Trace(recording.View{})
		if n == 1 {
			models = append(models, lateRuns(t, in)...)
		}
		if slices.ContainsFunc(models, func(modelled *model.Trace) bool { return x.examine(real, modelled) == nil }) {
			return
		}
		if x.reports || slices.Equal(stdoutOf(real), stdoutOf(models[0])) || !usesTime.MatchString(models[0].File(0).Text) {
			err = x.examine(real, models[0])
		}
	}
	if err == nil {
		t.Skip("this machine held up every run, so that its output changed")
	}
	t.Error(err)
}

var (
	usesTime   = regexp.MustCompile(`[tT]imeout|setInterval|\.now\(|\.wait\(`)
	usesModule = regexp.MustCompile(`\b(require|import|WebAssembly|ReadableStream|TransformStream|Response)\b`)
)

// lateRuns gives the model's runs in which one thing is late. In those a timer may pass a callback that prints nothing.
func lateRuns(t *testing.T, in scheduler.Input) (runs []*model.Trace) {
	for point := range latePoints {
		for _, milliseconds := range []int{2, 20} {
			in.Choices = []model.Choice{{Point: point, Option: model.OptionOf(milliseconds)}}
			runs = append(runs, tracetest.Trace(t, in))
		}
	}
	return runs
}

func stdoutOf(t *model.Trace) (lines []string) {
	for _, line := range t.Lines(model.Stdout, 0) {
		lines = append(lines, line.Text)
	}
	return lines
}

// raceFreePrograms gives the source of each program, by its path, that has had only one outcome on Node.
func raceFreePrograms(t *testing.T) map[string]string {
	sources := map[string]string{}
	for _, preset := range presets.All() {
		if preset.Chapter != "Races" {
			sources["presets/"+preset.File] = preset.Source
		}
	}
	files, _ := fs.Glob(os.DirFS(testdata), "*/*js")
	for _, name := range files {
		if !strings.HasSuffix(path.Dir(name), "races") {
			sources[name] = read(t, filepath.Join(testdata, name))
		}
	}
	maps.DeleteFunc(sources, func(name, _ string) bool {
		var recorded struct{ Node struct{ Outcomes []struct{} } }
		text, _ := os.ReadFile(filepath.Join(testdata, strings.TrimSuffix(name, path.Ext(name))+".json"))
		return json.Unmarshal(text, &recorded) != nil || len(recorded.Node.Outcomes) != 1
	})
	return sources
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func recordIn(t *testing.T, files map[string]string, command ...string) Outcome {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = tracetest.Folder(t, files)
	return recordExactly(t, cmd)
}

func recordExactly(t *testing.T, cmd *exec.Cmd) Outcome {
	cmd.Stdout = new(bytes.Buffer)
	outcome, err := Run(cmd, Options{Limit: recording.MaxEvents, Exact: true})
	if err != nil || len(outcome.Recording.Runs) == 0 {
		t.Fatalf("nothing was recorded: %v", err)
	}
	return outcome
}

func (x examiner) examine(real, modelled *model.Trace) error {
	x.noHidden = usesModule.MatchString(modelled.File(0).Text)
	for id := range modelled.TaskCount() {
		task := modelled.Task(model.TaskID(id + 1))
		x.unplacedAwaits = x.unplacedAwaits || task.Name == model.NameAwait && task.Purpose != 0
	}
	wanted, given := strings.Split(x.courseOf(real), "\n"), strings.Split(x.courseOf(modelled), "\n")
	if strings.Contains(modelled.File(0).Text, "Date.now()") { // how often a callback comes round may depend on the clock
		wanted, given = slices.Compact(wanted), slices.Compact(given)
	}
	for i := range min(len(wanted), len(given)) { // each ends with an empty line
		// Node does not report where its calls to an error's handlers begin.
		if line, isDirect := strings.CutSuffix(given[i], "()"); wanted[i] != given[i] && (!isDirect || !strings.HasPrefix(wanted[i], line)) {
			around := func(lines []string) string { return strings.Join(lines[max(0, i-1):min(len(lines), i+2)], "\n  ") }
			return fmt.Errorf("they part at entry %d\nreal:\n  %s\nmodel:\n  %s", i, around(wanted), around(given))
		}
	}
	return nil
}

// examiner is what cannot be compared in a program.
type examiner struct {
	reports        bool // a test runner prints times; the program's own lines start with >
	tangled        bool // an inferred microtask is known to be queued only once another is seen to be behind it
	unplacedAwaits bool // V8 places a generator's unwritten await at whoever resumed it
	noHidden       bool // the model does not tell a module's hidden jobs from the program's
}

// courseOf lists the program's callbacks as they start, each with what was in the queues just before,
// and the queue of the callback that prints each line of stdout.
func (x examiner) courseOf(t *model.Trace) string {
	var course strings.Builder
	callNames := make([]string, t.TaskCount()+1)
	timerNames := map[model.Mark]string{} // a socket sets its timer anew from inside the library
	for id := range t.TaskCount() {
		task := t.Task(model.TaskID(id + 1))
		if callNames[task.ID] = x.callName(t, task); task.Name == "setTimeout" {
			callNames[task.ID] = cmp.Or(timerNames[task.Mark], callNames[task.ID])
			timerNames[task.Mark] = callNames[task.ID]
		}
	}
	for i := range t.Len() {
		step := t.Step(i)
		if step.Thread != model.MainThread {
			continue
		}
		if task := t.Task(step.Task); step.Kind == model.KindStart && callNames[task.ID] != "" {
			names := func(queues ...model.Queue) (names []string) {
				for _, q := range queues {
					entries := t.Queue(i-1, q, math.MaxInt32).Head
					for x.tangled && len(entries) > 0 && (isInferred(entries[len(entries)-1].Task) || callNames[entries[len(entries)-1].ID] == "") {
						entries = entries[:len(entries)-1]
					}
					for _, e := range entries {
						if name := callNames[e.ID]; name != "" && e.ID != task.ID {
							names = append(names, strings.TrimPrefix(name, "skipped "))
						}
					}
				}
				return names
			}
			// Whether a timer is due yet depends on the machine.
			timers, paused := slices.Sorted(slices.Values(names(model.Timers, model.Waiting))), slices.Sorted(slices.Values(names(model.Paused)))
			fmt.Fprintln(&course, callNames[task.ID], "ticks", names(model.Ticks), "micro", names(model.Microtasks), "check", names(model.Check), "timers", timers, "paused", paused)
		}
		for n := t.LineCount(i - 1); n < t.LineCount(i); n++ {
			if line := t.Line(n, t.Len()-1); line.Stream == model.Stdout && (!x.reports || strings.HasPrefix(line.Text, ">")) {
				fmt.Fprintf(&course, "> %s (%s)\n", line.Text, queueName(t.Task(line.Task)))
			}
		}
	}
	return course.String()
}

// callName names a callback that the program scheduled, or that V8 did for its promises. It gives "" for any other.
func (x examiner) callName(t *model.Trace, task model.Task) string {
	text, _ := t.File(task.At.File).Line(task.At.Line)
	line := []rune(text)
	col := min(max(0, int(task.At.Col)-1), len(line))
	callee := string(line[:col+max(0, slices.Index(line[col:], '('))])
	switch {
	case task.Library == "Promise", task.Library == "" && (isInferred(task) || task.Name == model.NameAdopt || task.IsCombinator()):
		if x.noHidden {
			return ""
		}
		return "hidden"
	case task.Tag == model.TagOwn || !task.OnlyDefers() || task.Library != "" && (t.Runtime.Recorded || task.Name == model.NameAwait):
		return ""
	case task.Name != model.NameAwait && !strings.HasSuffix(callee, task.Name): // a library scheduled it for the program
		return ""
	case task.Library != "" && !t.Step(task.Created).At.Holds(task.At): // the library has carried on from that line
		return ""
	case task.Name == model.NameAwait && x.unplacedAwaits:
		return task.Name
	case task.Skipped:
		return fmt.Sprintf("skipped %s:%d", task.Name, task.At.Line)
	}
	return fmt.Sprintf("%s:%d", task.Name, task.At.Line)
}

// isInferred reports whether V8 says nothing of a microtask until it starts.
func isInferred(task model.Task) bool {
	return task.Name == model.NameThenable || task.Name == model.NameUnwrap || task.Name == model.NameEngine
}

// queueName takes pending and poll as one, as Node does not tell them apart.
func queueName(task model.Task) string {
	if task.Queue.IsIO() {
		return "I/O"
	}
	return task.Queue.String()
}
