package model_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evtui/evtui/model"
)

func TestQueueAtEveryStepMatchesAPlainList(t *testing.T) {
	const steps, shown = 1500, 7
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		trace, recorder := model.NewTrace(model.Runtime{})
		orders, live := map[model.TaskID]int64{}, []model.TaskID{}
		var want [][]model.TaskID
		for range steps {
			recorder.Begin(&model.Step{Kind: model.KindEvent}, 0)
			for range random.IntN(9) {
				id, _ := recorder.AddTask(0, 0, 0, 0)
				orders[id], live = random.Int64N(50<<(4*seed)), append(live, id)
				recorder.Move(id, model.Waiting, orders[id], false)
			}
			for range min(random.IntN(9), len(live)) {
				i := random.IntN(len(live))
				recorder.Move(live[i], model.NoQueue, 0, false)
				delete(orders, live[i])
				live = slices.Delete(live, i, i+1)
			}
			want = append(want, slices.SortedFunc(maps.Keys(orders), func(a, b model.TaskID) int {
				return cmp.Or(cmp.Compare(orders[a], orders[b]), cmp.Compare(a, b))
			}))
		}
		recorder.Finish(model.End{})
		for step, all := range want {
			queue := trace.Queue(step, model.Waiting, shown)
			isSame := func(entry model.Entry, id model.TaskID) bool { return entry.ID == id }
			if queue.Len != len(all) || !slices.EqualFunc(queue.Head, all[:min(shown, len(all))], isSame) {
				t.Fatalf("seed %d, step %d: got %d entries, %v; want %v", seed, step, queue.Len, queue.Head, all)
			}
		}
	}
}

func TestALineGrowsStepByStep(t *testing.T) {
	trace, recorder := model.NewTrace(model.Runtime{})
	for _, write := range []struct {
		stream model.Stream
		text   string
	}{{model.Stdout, "a"}, {model.Stderr, "oops\n"}, {model.Stdout, "b\nc"}, {model.Stdout, "d\n"}} {
		recorder.Begin(&model.Step{Kind: model.KindEvent}, 0)
		recorder.Write(write.stream, write.text)
	}
	recorder.Finish(model.End{})
	for step, want := range [][]string{{"a"}, {"a", "oops"}, {"ab", "oops", "c"}, {"ab", "oops", "cd"}} {
		var got []string
		for _, line := range trace.Snapshot(step, 10).Console {
			got = append(got, line.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("step %d shows %q, want %q", step, got, want)
		}
	}
}
