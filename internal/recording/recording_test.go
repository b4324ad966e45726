package recording

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/analysis/why"
	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// The samples are of `node main.js` in testdata/sample. They must open for ever, and are never remade.
var samples = []string{"node20", "node26"}

func open(t testing.TB, sample string) (*Recording, []byte) {
	data, err := os.ReadFile("testdata/" + sample + ".evtui")
	if err != nil {
		t.Fatal(err)
	}
	rec, err := Read(sample, bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return rec, data
}

func eachSample(t *testing.T, test func(*testing.T, *Recording)) {
	for _, sample := range samples {
		t.Run(sample, func(t *testing.T) {
			rec, _ := open(t, sample)
			test(t, rec)
		})
	}
}

func started(trace *model.Trace) (names []string) {
	for step, label, found := trace.NextStart(0); found; step, label, found = trace.NextStart(step) {
		names = append(names, label.FullName())
	}
	return names
}

func TestTheQueuesAreRebuilt(t *testing.T) {
	eachSample(t, func(t *testing.T, rec *Recording) {
		trace := rec.Runs[rec.Usual()].Trace(View{})
		want := []string{"nextTick", "await", "resolve thenable", "adopt result", "pass through .catch", "then"}
		if got := started(trace); !slices.Equal(got[:len(want)], want) {
			t.Errorf("the callbacks are %q", got)
		}
		first, _, _ := trace.NextStart(0)
		for q, lines := range map[model.Queue][]int32{model.Microtasks: {5}, model.Paused: {9, 10}, model.Waiting: {13}} {
			var got []int32
			for _, entry := range trace.Queue(first, q, 10).Head {
				got = append(got, entry.At.Line)
			}
			if !slices.Equal(slices.Compact(got), lines) {
				t.Errorf("as the tick starts, %s holds callbacks of lines %v", q, got)
			}
		}
	})
}

func TestEachProcessAndWorkerIsARun(t *testing.T) {
	eachSample(t, func(t *testing.T, rec *Recording) {
		if len(rec.Runs) != 3 || rec.Usual() != 0 || rec.Runs[1].PID == rec.Runs[0].PID || rec.Runs[2].Worker != 1 {
			t.Fatalf("%d runs, of which %d is shown", len(rec.Runs), rec.Usual())
		}
		for _, run := range rec.Runs[1:] {
			trace := run.Trace(View{})
			if end, _ := trace.End(); run.Script != "helper.js" || !end.RanDry() || trace.Line(0, trace.Len()-1).Text != "helped" {
				t.Errorf("%s ends with %+v", words.Of(run.Title()), end)
			}
		}
	})
}

func TestWhatBlockedAndWhatKeptAlive(t *testing.T) {
	eachSample(t, func(t *testing.T, rec *Recording) {
		trace := rec.Runs[0].Trace(View{})
		if hold := diagnose.Longest(trace, 1)[0]; hold.Callback != "block" || hold.For < 299*time.Millisecond || hold.Code.Line != 19 {
			t.Errorf("the longest callback is %+v", hold)
		}
		if holders := diagnose.Holders(trace, trace.Len()-1); len(holders) != 1 || holders[0].Name != "server" || holders[0].At.Line != 16 {
			t.Errorf("the process is kept alive by %+v", holders)
		}
		if end, _ := trace.End(); !strings.Contains(words.Of(end.Message), "SIGKILL") {
			t.Errorf("it ends with %+v", end)
		}
		line, _ := why.FindLine(trace, "blocked")
		if chain := why.OfLine(trace, line).Chain; !strings.Contains(words.Of(chain[len(chain)-1].Fact), "The script started") {
			t.Errorf("the causes do not reach the script: %+v", chain)
		}
	})
}

func TestNodesOwnCallbacksAreFoldedUntilAskedFor(t *testing.T) {
	eachSample(t, func(t *testing.T, rec *Recording) {
		folded, all := started(rec.Runs[0].Trace(View{})), started(rec.Runs[0].Trace(View{All: true}))
		if len(all) < len(folded)+5 {
			t.Errorf("%d callbacks are shown, of %d", len(folded), len(all))
		}
	})
}

func TestALineThatWasNotSeenIsNotSaidNeverToRun(t *testing.T) {
	rec, _ := open(t, "node26")
	trace := rec.Runs[0].Trace(View{})
	if answer := why.OfSource(trace, 0, 19, model.Never); answer.Never || !strings.Contains(words.Of(answer.Chain[0].Fact), "block") {
		t.Errorf("of the busy loop it says %+v", answer)
	}
}

func TestAFileThatIsNotWholeIsRefused(t *testing.T) {
	_, data := open(t, "node26")
	flipped := slices.Clone(data)
	flipped[len(data)-20] ^= 1
	for want, files := range map[string][][]byte{"cut short": {data[:9], data[:40], data[:len(data)-1]}, "damaged": {flipped}} {
		for _, file := range files {
			if _, err := Read("a", bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%d bytes give %v", len(file), err)
			}
		}
	}
}

// A saved trace's loader checks all that readers rely on.
func TestAnyEventsGiveASoundTrace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 240 {
		rec, _ := open(t, samples[round%2])
		run := rec.Runs[round%3]
		run.Events = run.Events[:len(run.Events)-random.IntN(len(run.Events))*(round/6%2)]
		for range round % 40 {
			run.Events[random.IntN(len(run.Events))] = byte(random.IntN(14))
		}
		run.Cut = round%5 == 0
		trace := run.Trace(View{All: round%4 < 2})
		var file bytes.Buffer
		if err := saved.Write(&file, trace, ""); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		if _, err := saved.Read("a", &file); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		if err := export.Write(io.Discard, trace, export.Text, trace.Len()); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}
