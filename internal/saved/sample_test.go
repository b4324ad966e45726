package saved

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

var remake = flag.Bool("remake", false, "rewrite the sample of the current version, which must not have been released")

func sampleInput(t testing.TB) scheduler.Input {
	return tracetest.Open(t, "node", "testdata/sample/main.js")
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// outline is what a trace holds that no change of wording may alter.
func outline(trace *model.Trace) string {
	var all strings.Builder
	for _, id := range trace.FileIDs() {
		fmt.Fprintln(&all, "file", id, trace.File(id).Name, len(trace.File(id).Text))
	}
	for i := range trace.Len() {
		s := trace.Snapshot(i, 100)
		fmt.Fprintln(&all, i+1, s.Kind, s.Phase, s.Rule.ID(), s.Turn, s.Time, s.At, s.Depth, s.Running.Mark, s.Running.Name,
			fmt.Sprintf("%v", trace.Passed(i)), !s.Detail.IsZero(), s.LineCount)
		for _, m := range s.Moves {
			fmt.Fprintf(&all, "  #%d %s>%s\n", m.Task.Mark, m.From, m.To)
		}
	}
	for n, line := range trace.Lines(model.Stdout, 0) {
		fmt.Fprintln(&all, "line", n, line.Text)
	}
	end, _ := trace.End()
	fmt.Fprintln(&all, end.Reason, end.Code)
	return all.String()
}

func TestTheSampleOfEachVersionOpens(t *testing.T) {
	if *remake {
		trace, name := tracetest.Trace(t, sampleInput(t)), fmt.Sprint("testdata/version-", model.FormatVersion)
		for path, data := range map[string][]byte{name + Extension: save(t, trace), name + ".txt": []byte(outline(trace))} {
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	bareID := regexp.MustCompile(`^[a-z]+\.[a-z]|\b(rule|step)\.[a-z]`)
	for version := 1; version <= model.FormatVersion; version++ {
		name := fmt.Sprint("testdata/version-", version)
		trace := load(t, readFile(t, name+Extension))
		if got := outline(trace); got != string(readFile(t, name+".txt")) {
			t.Errorf("%s opens as\n%s", name, got)
		}
		for i := range trace.Len() {
			if e := words.Explain(trace, i, nil); e.What.Text == "" || bareID.MatchString(e.What.Text) || bareID.MatchString(e.Rule.Text) {
				t.Errorf("%s: step %d says %v", name, i+1, e)
			}
		}
	}
}
