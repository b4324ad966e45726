package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func mainUnit(t testing.TB, name, text string) (*Program, *Unit) {
	t.Helper()
	p, err := FromBytes(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	u, err := p.Main(Dialect{Default: CommonJS})
	if err != nil {
		t.Fatal(err)
	}
	return p, u
}

// highlights returns the text of each site in the order of its probe, with ↻ before a loop test.
func highlights(p *Program, u *Unit) (list []string) {
	lines := indexLines(p.File(u.File).Text)
	for _, found := range regexp.MustCompile(ProbeName+`\[(\d+)\]`).FindAllStringSubmatch(u.Probed(), -1) {
		id, _ := strconv.Atoi(found[1])
		site := p.Site(int32(id))
		s := site.Span
		text := lines.text[lines.offset(int(s.Line), int(s.Col)):lines.offset(int(s.EndLine), int(s.EndCol))]
		if site.Kind == LoopTest {
			text = "↻" + text
		}
		list = append(list, text)
	}
	return list
}

var siteCases = []struct {
	name, code string
	want       []string
}{
	{"a.js", "a(); b()\nc", []string{"a()", "b()", "c"}},
	{"a.js", "a\n(b)\n[c]\n++d\ne++\n(f)", []string{"a\n(b)\n[c]", "++d", "e++", "(f)"}},
	{"a.js", "let a\n(b)()", []string{"let a", "(b)()"}},
	{"a.js", "'use strict'\n;{};function f() { 'use strict'; return\n1 }", []string{"return", "1"}},
	{"a.js", "'not'.a.directive", []string{"'not'.a.directive"}},
	{"a.js", "if (a) b; else if (c) d\nelse { e }", []string{"if (a)", "b", "if (c)", "d", "e"}},
	{"a.js", "x: y: for (;;) continue x", []string{"↻for (;;)", "continue x"}},
	{"a.js", "for (let i = 0; i < n; i++) f(i)", []string{"for (let i = 0; i < n; i++)", "↻i < n", "f(i)"}},
	{"a.js", "for (const k in o);", []string{"for (const k in o)", "↻for (const k in o)"}},
	{"a.js", "do a(); while (b) c", []string{"a()", "↻while (b)", "c"}},
	{"a.js", "switch (a) { case b ? c : d: e; default: l: break }", []string{"switch (a)", "e", "break"}},
	{"a.js", "try { a } catch ({ b = () => c }) { d } finally { e }", []string{"a", "c", "d", "e"}},
	{"a.js", "f(a => b => c, d ? () => e : g)", []string{"f(a => b => c, d ? () => e : g)", "b => c", "c", "e"}},
	{"a.js", "f = () => {}\n[1].x", []string{"f = () => {}", "[1].x"}},
	{"a.js", "class A extends B { x = () => y\n static { z } if() { w } }", []string{"class A extends B", "y", "z", "w"}},
	{"a.js", "o = { class: 1, function() { a }, get b() { c } }", []string{"o = { class: 1, function() { a }, get b() { c } }", "a", "c"}},
	{"a.js", "if (a) /;}/.test(b); c = d / e; f = g / h", []string{"if (a)", "/;}/.test(b)", "c = d / e", "f = g / h"}},
	{"a.js", "`a;${() => `${b}`};` /* ; */ // ;", []string{"`a;${() => `${b}`};`", "`${b}`"}},
	{"a.js", "with (o) { a; f = () => b } c", []string{"with (o)", "c"}},
	{"a.js", "log('中文😀'); 变量++", []string{"log('中文😀')", "变量++"}},
	{"a.js", "import a from 'a' with { type: 'json' }\nimport('b')\nexport { a }\nexport const c = 1\nexport default function () { d }",
		[]string{"import('b')", "export const c = 1", "d"}},
	{"a.ts", "interface A { x: number }\n\nlet n: number = f<A>('😀'); n++\nif (n as any) (n as any).go([\n1])",
		[]string{"let n: number = f<A>('😀')", "n++", "if (n as any)", "(n as any).go([\n1])"}},
	{"pasted", "\n```ts\nconst a: 1 = 1\n```\n", []string{"const a: 1 = 1"}},
}

func TestSites(t *testing.T) {
	for _, c := range siteCases {
		if got := highlights(mainUnit(t, c.name, c.code)); !slices.Equal(got, c.want) {
			t.Errorf("%s\n got %q\nwant %q", c.code, got, c.want)
		}
	}
}

func TestOnlyCountingLoopsAreSkipped(t *testing.T) {
	for code, want := range map[string]bool{
		"for (let i = 0; i < 1e9; i++) {}":           true,
		"for (var i = N; i >= 0; i -= 2);":           true,
		"for (let i = 0; i < 10 ** 9; ++i) n++":      true,
		"while (i < N * 1000) { i = i + 1 }":         true,
		"while (n--);":                               true,
		"do { i++ } while (i !== 5e8)":               true,
		"for (let i = 0; i < 1e9; i++) f()":          false,
		"for (let i = 0; i < 1e9; i++) sum += i":     true,
		"for (let i = 0; i < 1e9; i++) sum += i * 2": false,
		"for (let i = 0; i < sum; i++) sum += i":     false,
		"for (let i = 0; i < 1e9; i++) i += i":       false,
		"while (i++ < 1e9) sum += i":                 false,
		"for (let i = 0; i < 1e9; i--) {}":           false,
		"for (let i = 0; i < f(); i++) {}":           false,
		"for (let i = 0; i < a.length; i++) {}":      false,
		"for (let i = 0; i < n; i++, n++) {}":        false,
		"for (let i = 0; i < 1e9; i += 1 * k) {}":    false,
		"for (let i = 0; i < 1e9 && ok; i++) {}":     false,
		"while (i < 1e9) ++i.x":                      false,
		"while (Date.now() < end) {}":                false,
	} {
		if _, u := mainUnit(t, "a.js", code); strings.Contains(u.Probed(), SkipName+"(") != want {
			t.Errorf("%s: skipped is %v", code, !want)
		}
	}
}

func TestLocateSeesThroughProbes(t *testing.T) {
	p, _ := FromBytes("page.html", []byte("<p>\n  <script>é(); here()\n  if (a) there()</script>"))
	u := p.Inline("é(); here()\n  if (a) there()", 2, 11, Script, Dialect{})
	lines := indexLines(u.Probed())
	for word, want := range map[string]position{"here": {2, 16}, "there": {3, 10}} {
		if at := u.Locate(lines.position(strings.Index(u.Probed(), word))); (position{int(at.Line), int(at.Col)}) != want {
			t.Errorf("%s is at %d:%d, want %v", word, at.Line, at.Col, want)
		}
	}
}

func TestTypeScriptKeepsShadowedNames(t *testing.T) {
	_, u := mainUnit(t, "a.ts", "let x = 1, x2 = 2; function f() { const x: number = x2; return { x } }")
	if got := strings.Join(strings.Fields(u.Plain()), " "); !strings.Contains(got, "const x = x2; return { x: x }") {
		t.Errorf("got %s", got)
	}
}

func BenchmarkPrepare(b *testing.B) {
	text := strings.Repeat("function f(a, b) {\n  if (a < b) return g(a).then(x => x + 1)\n  for (const c of b) log(`${c}`)\n  return a\n}\n", 200)
	for _, name := range []string{"1000-lines.js", "1000-lines.ts"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, u := mainUnit(b, name, text)
				u.Probed()
			}
		})
	}
}
