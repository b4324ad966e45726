package saved

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/analysis/diagnose"
	"github.com/evtui/evtui/internal/analysis/why"
	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/tools/generate"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
	"github.com/evtui/evtui/scheduler"
)

func save(t testing.TB, trace *model.Trace) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, trace, ""); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func load(t testing.TB, file []byte) *model.Trace {
	t.Helper()
	trace, err := Read("a.evtui", bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// inputs gives every preset on its own runtimes, a seeded choice of other programs on each runtime,
// and programs that end in each unusual way.
func inputs(t *testing.T, recordedEach int) map[string]scheduler.Input {
	all, random := map[string]scheduler.Input{}, rand.New(rand.NewPCG(1, 2))
	for _, p := range presets.All() {
		for _, runtime := range p.Runtimes {
			all[runtime+"/"+p.Name] = tracetest.Input(t, runtime, p.Name)
		}
	}
	recorded, _ := filepath.Glob("../../testdata/*/*.*js")
	for _, r := range scheduler.Runtimes() {
		for range recordedEach {
			path := recorded[random.IntN(len(recorded))]
			all[r.Name+"/"+filepath.Base(path)] = tracetest.Named(t, r.Name, filepath.Base(path), string(readFile(t, path)))
		}
		for seed := range uint64(recordedEach / 4) {
			all[fmt.Sprint(r.Name, "/race-free-", seed)] = tracetest.Input(t, r.Name, generate.RaceFree(seed, r.Name == "node10"))
			all[fmt.Sprint(r.Name, "/close-", seed)] = tracetest.Input(t, r.Name, generate.Close(seed, r.Browser))
		}
	}
	for _, code := range []string{
		"new (require('worker_threads').Worker)('setTimeout(console.log)', { eval: true }); setImmediate(() => {})",
		"let 1", "let a: 1", "nope()", "require('cluster').fork()", "setInterval(() => {}, 1)", "for (;;) console.log(1)",
		"process.stdout.write('a'); process.stderr.write('b'); process.stdout.write('\\n\\nc'); console.error('')",
	} {
		all["node/"+code] = tracetest.Input(t, "node", code)
	}
	all["sample"] = sampleInput(t)
	elsewhere := tracetest.Input(t, "node", "require('./b.js')")
	elsewhere.Files = map[string]string{"b.js": "for (;;) console.log(1)"}
	all["stopped in another file"] = elsewhere
	racing := tracetest.Input(t, "node10", "two-timers")
	racing.Choices = []model.Choice{{Point: 1, Option: 1}}
	all["another order"] = racing
	for name, in := range all {
		in.Limits.Steps, in.Limits.Callbacks = 300, 5000
		all[name] = in
	}
	return all
}

// everything writes down all that any reader can get from a trace, at one step in stride.
func everything(t testing.TB, trace *model.Trace, stride int) string {
	var all strings.Builder
	for i := 0; i < trace.Len(); i += stride {
		snapshot := trace.Snapshot(i, 20)
		fmt.Fprintln(&all, snapshot, words.Explain(trace, i, nil), diagnose.At(trace, i))
		for _, frame := range snapshot.Stack {
			fmt.Fprintln(&all, words.FrameName(snapshot.Running, frame))
		}
		for _, entry := range snapshot.Queues[model.Paused].Head {
			fmt.Fprintln(&all, words.WaitsFor(trace, entry, nil))
		}
	}
	for id := 1; id <= trace.TaskCount(); id += stride {
		fmt.Fprintln(&all, why.OfTask(trace, model.TaskID(id), 0), words.Gist(trace, trace.Task(model.TaskID(id)).Label))
	}
	for n := 0; n < trace.LineCount(trace.Len()-1); n += stride {
		fmt.Fprintln(&all, why.OfLine(trace, n))
	}
	for _, format := range export.Formats() {
		if err := export.Write(&all, trace, export.Format(format), math.MaxInt); err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

func TestSavingAndLoadingChangesNothing(t *testing.T) {
	for name, in := range inputs(t, 8) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			trace := tracetest.Trace(t, in)
			file := save(t, trace)
			loaded := load(t, file)
			got, want := strings.Split(everything(t, loaded, 1), "\n"), strings.Split(everything(t, trace, 1), "\n")
			for n := range min(len(got), len(want)) {
				if got[n] != want[n] {
					t.Fatalf("after loading:\n%s\nbefore saving:\n%s", got[n], want[n])
				}
			}
			if len(got) != len(want) || !bytes.Equal(save(t, loaded), file) {
				t.Error("the loaded trace shows or saves more or less")
			}
		})
	}
}

// fields sums up each field of a value, however deep and whether or not it is exported.
type fields struct {
	sums map[string]uint64
	set  map[string]bool // whether it was ever other than zero
}

var hashSeed = maphash.MakeSeed()

// noState is the fields that are locks, caches, the recorder's or the standard library's own, and Go's stack after a
// bug, which has paths.
var noState = []string{"mu", "excerpts", "latest", "found", "ids", "addr", "places", "secrets", "Stack"}

func (f fields) add(field string, v reflect.Value, place uint64) {
	under := func(key string) uint64 { return maphash.String(hashSeed, key) + 31*place }
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; !slices.Contains(noState, name) {
				typeName, _, _ := strings.Cut(v.Type().Name(), "[")
				if v.Type() == reflect.TypeFor[model.Trace]() || !strings.Contains("column sparse interned", typeName) {
					field = typeName + "." + name
				}
				f.add(field, v.Field(i), under(name))
			}
		}
		return
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			f.add(field, v.Index(i), 31*place+uint64(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			f.add(field, value, under(fmt.Sprint(key)))
		}
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			f.add(field, v.Elem(), place)
		}
	default:
		f.sums[field] += maphash.Comparable(hashSeed, under(fmt.Sprint(v)))
	}
	f.set[field] = f.set[field] || !v.IsZero()
}

// A new field of Trace, or of anything in it, fails here until model/format.go saves it and some input sets it.
func TestEveryFieldOfATraceIsSaved(t *testing.T) {
	set := map[string]bool{}
	sumUp := func(trace *model.Trace) map[string]uint64 {
		f := fields{map[string]uint64{}, set}
		f.add("", reflect.ValueOf(trace).Elem(), 0)
		return f.sums
	}
	all, lost := inputs(t, 0), map[string]string{}
	for name, in := range all {
		trace := tracetest.Trace(t, in)
		trace.Runtime.Recorded = name == "sample"
		after := sumUp(load(t, save(t, trace)))
		for field, sum := range sumUp(trace) {
			if after[field] != sum {
				lost[field] = name
			}
		}
	}
	for field, name := range lost {
		t.Errorf("%s is not saved, as %s shows", field, name)
	}
	for _, field := range slices.Sorted(maps.Keys(set)) {
		if !set[field] && field != "peaks.moved" { // which is set only while a step is open
			t.Errorf("no input sets %s, so nothing shows that it is saved", field)
		}
	}
}

func BenchmarkMillionSteps(b *testing.B) {
	trace := tracetest.Record(b, "node", `
async function turn(i) {
  await null
  if (i % 10 === 0) console.log('turn', i)
  if (i < 245000) setImmediate(turn, i + 1)
}
turn(0)`)
	file := save(b, trace)
	for name, work := range map[string]func(){"save": func() { save(b, trace) }, "load": func() { load(b, file) }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(trace.Len()), "steps")
			b.ReportMetric(float64(len(file))/float64(trace.Len()), "bytes/step")
		})
	}
}
