package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// statementsOf gives the text of each statement that has a probe, after its file's name.
func statementsOf(t *testing.T, file string, d Dialect) (all []string) {
	t.Helper()
	p, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	u, err := p.Main(d)
	if err != nil {
		t.Fatal(err)
	}
	u.Probed()
	for id := range int32(p.SiteCount()) {
		at := p.Site(id).Span
		lines := indexLines(p.File(at.File).Text)
		text := lines.text[lines.offset(int(at.Line), int(at.Col)):lines.offset(int(at.EndLine), int(at.EndCol))]
		all = append(all, filepath.Base(p.File(at.File).Name)+": "+text)
	}
	return all
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStatementsAreWhereTheyWereWritten(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"a.tsx": "const id = <T,>(x: T) => x\nshow(<p a='>'>it's :) {id(1)}</p>)\n@mark class A { m() { go() } }",
	})
	got := statementsOf(t, filepath.Join(dir, "a.tsx"), Dialect{})
	for _, want := range []string{"a.tsx: const id = <T,>(x: T) => x", "a.tsx: show(<p a='>'>it's :) {id(1)}</p>)", "a.tsx: go()"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	if len(got) > 10 {
		t.Errorf("the compiler's helpers have steps: %q", got)
	}
}

func TestABuildLeadsBackToItsSources(t *testing.T) {
	const wait = "type N = number\nexport async function wait(n: N) {\n  await pause('😀', n)\n  done(n)\n}"
	mapped := []string{"wait.ts: await pause('😀', n)", "wait.ts: done(n)", "main.ts: wait(1 as number)"}
	for name, c := range map[string]struct {
		kind     api.SourceMap
		after    map[string]string // files that change after the build
		isMapped bool
	}{
		"beside":        {kind: api.SourceMapLinked, isMapped: true},
		"inline":        {kind: api.SourceMapInline, isMapped: true},
		"edited source": {kind: api.SourceMapLinked, after: map[string]string{"wait.ts": "\n\n" + wait}},
		"not a map":     {kind: api.SourceMapLinked, after: map[string]string{"out.js.map": "{"}},
		"bad index":     {kind: api.SourceMapLinked, after: map[string]string{"out.js.map": `{"version":3,"sources":[],"mappings":"AEAA;AEAA"}`}},
		"hidden source": {kind: api.SourceMapLinked, after: map[string]string{
			".env": "KEY=1", "out.js.map": `{"version":3,"sources":[".env"],"mappings":"AAAA"}`,
		}},
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{"wait.ts": wait, "main.ts": "import { wait } from './wait'\n\nwait(1 as number)"})
		api.Build(api.BuildOptions{
			EntryPoints: []string{"main.ts"}, AbsWorkingDir: dir, Outfile: "out.js", Write: true, Bundle: true,
			Format: api.FormatESModule, Target: api.ES2016, Sourcemap: c.kind, SourcesContent: api.SourcesContentExclude,
		})
		writeFiles(t, dir, c.after)
		got := statementsOf(t, filepath.Join(dir, "out.js"), Dialect{})
		if c.isMapped {
			for _, want := range mapped {
				if !slices.Contains(got, want) || len(got) > len(mapped)+1 {
					t.Errorf("%s: got %q, want %q", name, got, want)
				}
			}
		} else if slices.ContainsFunc(got, func(s string) bool { return !strings.HasPrefix(s, "out.js: ") }) {
			t.Errorf("%s: the map was followed: %q", name, got)
		}
	}
}
