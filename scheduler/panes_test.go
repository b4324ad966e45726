package scheduler_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// everything is a list limit that no test program reaches.
const everything = 1 << 20

func TestPanesTellTheTruthForGeneratedPrograms(t *testing.T) {
	for _, runtime := range scheduler.Runtimes() {
		t.Run(runtime.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(25) {
				programs := []string{generate.Puzzle(seed, !runtime.Browser)}
				if !runtime.Browser {
					programs = append(programs, generate.Racing(seed), generate.RaceFree(seed, true))
				}
				for _, code := range programs {
					in := pastedInput(t, runtime.Name, code)
					in.Choices = randomChoices(seed)
					if fault := checkPanes(t, in); fault != "" {
						t.Fatalf("seed %d, choices %v: %s\n%s", seed, in.Choices, fault, code)
					}
				}
			}
		})
	}
}

func recordedPaths(t *testing.T) []string {
	paths, _ := filepath.Glob("../testdata/*/*.*")
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return !slices.Contains([]string{".js", ".mjs", ".html"}, filepath.Ext(path)) || strings.Contains(path, "recorder")
	})
	if len(paths) < 200 {
		t.Fatalf("found only %d programs", len(paths))
	}
	return paths
}

func TestPanesTellTheTruthForRecordedPrograms(t *testing.T) {
	paths := recordedPaths(t)
	for _, runtime := range scheduler.Runtimes() {
		t.Run(runtime.Name, func(t *testing.T) {
			t.Parallel()
			for _, path := range paths {
				if !wasRecordedOn(path, runtime) {
					continue
				}
				text, _ := os.ReadFile(path)
				program, err := source.FromBytes(filepath.Base(path), text)
				if err != nil {
					t.Fatal(err)
				}
				if fault := checkPanes(t, scheduler.Input{Program: program, Runtime: runtime.Name}); fault != "" {
					t.Errorf("%s: %s", path, fault)
				}
			}
		})
	}
}

func wasRecordedOn(path string, runtime model.Runtime) bool {
	recording, _ := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".json")
	return slices.ContainsFunc(append(runtime.Aliases, runtime.Name), func(name string) bool {
		return strings.Contains(string(recording), `"`+name+`": {`)
	})
}

// randomChoices walks a little way from the usual order. Any choices are a valid input.
func randomChoices(seed uint64) (choices []model.Choice) {
	random, point := rand.New(rand.NewPCG(seed, 0)), -1
	for range random.IntN(4) {
		point += 1 + random.IntN(4)
		choices = append(choices, model.Choice{Point: point, Option: 1 + random.IntN(5)})
	}
	return choices
}

// checkPanes steps through a run and gives the first way in which its panes mislead.
func checkPanes(t *testing.T, in scheduler.Input) string {
	const longest = 1500 // steps looked at
	in.Limits.Time = -1
	stepper, err := scheduler.New(in)
	if err != nil {
		t.Fatal(err)
	}
	defer stepper.Close()
	trace, places := stepper.Trace(), map[model.TaskID]model.Queue{}
	var seen []model.Snapshot
	for i := 0; i < longest && (i < trace.Len() || stepper.Step()); i++ {
		now := trace.Snapshot(i, everything)
		fault := checkQueues(now, places, trace)
		if fault == "" && i > 0 {
			fault = checkStep(lookBack(trace, now), now)
		}
		if fault != "" {
			return fmt.Sprintf("step %d (%s): %s", i, words.Describe(trace, i, nil), fault)
		}
		seen = append(seen, withoutTheFuture(now))
	}
	for i, earlier := range slices.Backward(seen) {
		if !reflect.DeepEqual(withoutTheFuture(trace.Snapshot(i, everything)), earlier) {
			return fmt.Sprintf("going back to step %d gives another snapshot", i)
		}
	}
	if len(seen) == longest {
		return ""
	}
	return cmp.Or(checkTotals(trace, seen), checkEnd(t, in, trace, seen[len(seen)-1]))
}

// lookBack gives the time and the queues of a step's thread, just before that step.
func lookBack(trace *model.Trace, now model.Snapshot) model.Snapshot {
	before := model.Snapshot{Step: trace.Step(trace.Previous(now.Index))}
	for q := range before.Queues {
		before.Queues[q] = trace.Thread(now.Thread).Queue(now.Index-1, model.Queue(q), everything)
	}
	return before
}

// checkTotals holds a finished trace's peaks and marks to its steps.
func checkTotals(trace *model.Trace, seen []model.Snapshot) string {
	for _, thread := range trace.Threads() {
		var peaks [model.QueueCount]int
		depth := 0
		for _, now := range seen {
			if now.Thread == thread.ID {
				depth = max(depth, now.Depth)
			}
			for q := range peaks {
				peaks[q] = max(peaks[q], thread.Queue(now.Index, model.Queue(q), 0).Len)
			}
		}
		for q, peak := range peaks {
			if thread.Peak(model.Queue(q)) != peak || thread.PeakDepth() != depth {
				return fmt.Sprintf("the peak of %v is not %d, or that of the stack not %d", model.Queue(q), peak, depth)
			}
		}
	}
	highest := model.MainScript
	for _, task := range tasksOf(trace) {
		if task.Mark > highest+1 {
			return fmt.Sprintf("#%d follows #%d", task.Mark, highest)
		}
		highest = max(highest, task.Mark)
	}
	return checkPauses(trace)
}

// checkPauses looks for a callback that was said never to run and did, or that ran while it was also shown as paused.
func checkPauses(trace *model.Trace) string {
	for i := range trace.Len() {
		step := trace.Step(i)
		for _, entry := range trace.Queue(i, model.Paused, everything).Head {
			if entry.Stranded && entry.Queued != model.Never {
				return fmt.Sprintf("#%d was stranded, and then queued", entry.Mark)
			}
			if step.Kind == model.KindStart && !entry.New && entry.Mark == trace.Task(step.Task).Mark {
				return fmt.Sprintf("#%d runs while it is paused", entry.Mark)
			}
		}
	}
	return ""
}

// gone marks a task that has started or been cancelled.
const gone = model.QueueCount

// checkQueues follows the step's moves, and holds the panes to where those leave each task.
func checkQueues(now model.Snapshot, places map[model.TaskID]model.Queue, trace *model.Trace) string {
	for _, move := range now.Moves {
		if places[move.Task.ID] != move.From {
			return fmt.Sprintf("%v left %v, where it was not", move.Task, move.From)
		}
		places[move.Task.ID] = move.To
		if move.To == model.NoQueue {
			places[move.Task.ID] = gone
		} else if move.To != model.Paused && !slices.Contains(trace.Runtime.Queues, move.To) {
			return fmt.Sprintf("%v entered %v, which has no pane", move.Task, move.To)
		}
	}
	var lengths [model.QueueCount + 1]int
	for id, q := range places {
		if trace.Task(id).Thread == now.Thread {
			lengths[q]++
		}
	}
	marks := map[model.Mark]bool{}
	for q := model.NoQueue + 1; q < model.QueueCount; q++ {
		if now.Queues[q].Len != lengths[q] || len(now.Queues[q].Head) != lengths[q] {
			return fmt.Sprintf("%v shows %d entries and holds %d", q, now.Queues[q].Len, lengths[q])
		}
		for _, entry := range now.Queues[q].Head {
			if places[entry.ID] != q || entry.Name == "" {
				return fmt.Sprintf("%v shows %q, which is elsewhere or has no name", q, words.Of(entry.Placed()))
			}
			if marks[entry.Mark] {
				return fmt.Sprintf("two entries are #%d", entry.Mark)
			}
			marks[entry.Mark] = true
			if q == model.Timers && entry.Due > now.Time {
				return fmt.Sprintf("%v is queued before it is due", entry.Task)
			}
		}
	}
	return ""
}

func checkStep(before, now model.Snapshot) string {
	switch {
	case now.Time < before.Time:
		return "time ran backwards"
	case now.Rule == 0:
		return "no rule explains it"
	case now.Kind != model.KindStart || now.Running.Name == model.NameWorkerScript:
		return ""
	case now.Running.Started != now.Index:
		return fmt.Sprintf("%v runs twice", now.Running)
	}
	for q, queue := range before.Queues {
		switch place := slices.IndexFunc(queue.Head, func(e model.Entry) bool { return e.ID == now.Task }); {
		case place >= 0 && !model.Queue(q).IsRunnable():
			return fmt.Sprintf("%v ran while still waiting", now.Running)
		case place > 0:
			return fmt.Sprintf("%v ran ahead of %v", now.Running, queue.Head[0].Task)
		case place < 0 && model.Queue(q) == now.Running.Queue && now.Running.Queue != model.NoQueue:
			return fmt.Sprintf("%v was not in %v", now.Running, now.Running.Queue)
		}
	}
	return ""
}

// checkEnd holds a finished trace to an unrecorded run, and looks for work that was lost.
func checkEnd(t *testing.T, in scheduler.Input, trace *model.Trace, last model.Snapshot) string {
	end, _ := trace.End()
	var shown []string
	for _, line := range last.Console {
		if line.Stream == model.Stdout {
			shown = append(shown, words.Line(line))
		}
	}
	outcome, _ := scheduler.Try(t.Context(), in)
	if !slices.Equal(shown, outcome.Stdout) || end.Code != outcome.End.Code {
		return fmt.Sprintf("the console shows %q, but the program prints %q", shown, outcome.Stdout)
	}
	if end.Reason == model.Faulted {
		return words.Of(end.Message)
	}
	if last.Rule.ID() != "end.finished" ||
		slices.ContainsFunc(tasksOf(trace), func(task model.Task) bool { return task.Name == "exit listener" }) {
		return ""
	}
	for _, q := range []model.Queue{model.Ticks, model.Microtasks, model.Timers, model.Pending, model.IO, model.Close, model.Tasks, model.Frames} {
		if last.Queues[q].Len > 0 {
			return fmt.Sprintf("%v was left in %v", last.Queues[q].Head[0].Task, q)
		}
	}
	return ""
}

func tasksOf(trace *model.Trace) (tasks []model.Task) {
	for id := range trace.TaskCount() {
		tasks = append(tasks, trace.Task(model.TaskID(id+1)))
	}
	return tasks
}

// withoutTheFuture drops what a snapshot's tasks say of later steps.
func withoutTheFuture(s model.Snapshot) model.Snapshot {
	forget := func(task *model.Task) { task.Queued, task.Started, task.Queue, task.Nth = 0, 0, 0, 0 }
	for i := range s.Moves {
		forget(&s.Moves[i].Task)
	}
	for _, queue := range s.Queues {
		for i := range queue.Head {
			forget(&queue.Head[i].Task)
		}
	}
	return s
}
