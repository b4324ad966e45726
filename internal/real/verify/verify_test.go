package verify

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

// The command's tests, in internal/cli, run the whole of this package on a stand-in runtime.

func TestVersionPicksTheModel(t *testing.T) {
	for _, c := range []struct {
		answer, model string
		exact         bool
	}{
		{"v8.17.0\n", "node10", false},
		{"v10.24.1\n", "node10", true},
		{"v20.19.2\n", "node24", false},
		{"v22.1.0\n", "node24", true},
		{"v26.0.0-nightly\n", "node", true},
		{"v27.0.0\n", "node", false},
		{"deno 2.8.1 (stable, release)\nv8 14.1\n", "deno", true},
		{"deno 2.1.0\n", "deno", false},
		{"1.3.0\n", "bun", true},
		{"1.30.0\n", "bun", false},
		{"Python 3.12.1\n", "", false},
	} {
		if b, known := identify(c.answer); b.Model.Name != c.model || b.Exact != c.exact || known != (c.model != "") {
			t.Errorf("%q gives %q, exact %v", c.answer, b.Model.Name, b.Exact)
		}
	}
}

func TestNumbersAreIgnoredOnlyWhereOrderIsNot(t *testing.T) {
	report := Report{Tallies: []Tally{{Order: orders.Order{ID: "usual", Stdout: []string{"1", "2", "took 5 ms"}}}}}
	report.count(orders.Order{Stdout: []string{"1", "2", "took 6.25 ms"}}, true)
	report.count(orders.Order{Stdout: []string{"2", "1", "took 5 ms"}}, true)
	report.count(orders.Order{Stdout: []string{"1", "2", "took 7 ms"}}, false)
	if report.Listed != 1 || report.Runs != 3 || report.Tallies[0].Loose != 1 || len(report.Tallies) != 3 {
		t.Errorf("got %+v", report)
	}
}

func TestWorkspaceHoldsWhatTheProgramReadAndNothingElse(t *testing.T) {
	project := t.TempDir()
	err := workspace{files: map[string][]byte{
		"/package.json": []byte("{}"),
		"/src/main.js":  []byte("require('linked/a'); require('fs').readFileSync(__dirname + '/data.txt')"),
		"/src/data.txt": nil, "/lib/a.js": nil, "/unread.txt": nil,
	}, links: map[string]string{"/node_modules/linked": "/lib"}}.writeTo(project)
	if err != nil {
		t.Fatal(err)
	}
	program, err := source.Open(filepath.Join(project, "src", "main.js"))
	if err != nil {
		t.Fatal(err)
	}
	in := scheduler.Input{Program: program, Runtime: "node", Files: map[string]string{"../../../given.txt": ""}}
	if outcome, err := scheduler.Try(t.Context(), in); err != nil || outcome.End.Code != 0 {
		t.Fatal(outcome, err)
	}
	copied := t.TempDir()
	if err := newWorkspace(in).writeTo(copied); err != nil {
		t.Fatal(err)
	}
	var names []string
	_ = filepath.WalkDir(copied, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, filepath.ToSlash(path[len(copied):]))
		}
		return err
	})
	want := []string{"/given.txt", "/lib/a.js", "/node_modules/linked", "/package.json", "/src/data.txt", "/src/main.js"}
	if _, err := os.Stat(filepath.Join(copied, "node_modules", "linked", "a.js")); err != nil || !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
