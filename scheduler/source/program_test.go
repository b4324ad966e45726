package source

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func TestFilesAsTheyCome(t *testing.T) {
	const clean = "log('中')\nlog(2)\n"
	encode := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         encode(unicode.LittleEndian),
		"UTF-16BE":         encode(unicode.BigEndian),
		"shebang":          "#!/usr/bin/env node\n" + clean,
		"tabs":             "\tlog('中')\n\t\tlog(2)\n",
		"no final newline": strings.TrimSpace(clean),
		"fence":            "```js\n" + clean + "```\n",
		"tilde fence":      "\n~~~~ JavaScript title=a\n" + clean + "~~~~",
		"open fence":       "```\n" + clean,
	} {
		if got := highlights(mainUnit(t, "我的 file.js", text)); !slices.Equal(got, []string{"log('中')", "log(2)"}) {
			t.Errorf("%s: %q", name, got)
		}
	}
	for _, name := range []string{"empty.js", "empty.ts"} {
		if _, u := mainUnit(t, name, ""); u.Probed() != "" {
			t.Errorf("%s became %q", name, u.Probed())
		}
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		name, code string
		want       Format
	}{
		{"a.js", "import fs from 'fs'", Module},
		{"a.js", "export {}", Module},
		{"a.js", "log(import.meta.url)", Module},
		{"a.js", "if (a) { await b }", Module},
		{"a.js", "for await (a of b);", Module},
		{"a.js", "const module = { x: 42 }", Module},
		{"a.js", "var module; { let exports } for (const require of a);", CommonJS},
		{"a.mjs", "", Module},
		{"a.mts", "", Module},
		{"a.js", "import('fs'); a.import; async () => await b; // import a from 'a'", CommonJS},
		{"a.js", "var await = 1; await + 1", CommonJS},
		{"a.cjs", "import fs from 'fs'", CommonJS},
		{"a.ts", "import type { A } from './a'; require('fs')", CommonJS},
	} {
		if _, u := mainUnit(t, c.name, c.code); u.Format != c.want {
			t.Errorf("%s: %s has format %d, want %d", c.name, c.code, u.Format, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.js", "\x7fELF\x02\x01\x01\x00\x00\x00", "binary file"},
		{"a.js", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary file"},
		{"a.js", strings.Repeat(" ", MaxSize+1), "larger than 4 MiB"},
		{"a.js", strings.Repeat("[", 100_000), "nested too deeply"},
		{"a.ts", strings.Repeat("(", 100_000), "nested too deeply"},
		{"a.ts", strings.Repeat("!", 100_000) + "a", "nested too deeply"},
		{"a.ts", strings.Repeat("a=>\n", 100_000) + "a", "nested too deeply"},
		{"a.ts", "let a: " + strings.Repeat("A<B,", 100_000), "nested too deeply"},
		{"a.ts", strings.Repeat("if (a) b; else\n", 100_000), "nested too deeply"},
		{"a.ts", "let a: number\nlet b: = 1", "a.ts:2:8: SyntaxError"},
		{"a.ts", "log(“a”)", "U+201C LEFT DOUBLE QUOTATION MARK"},
	} {
		p, err := FromBytes(c.name, []byte(c.text))
		if err == nil {
			_, err = p.Main(Dialect{})
		}
		if err == nil || !strings.Contains(words.Failure(err), c.want) {
			t.Errorf("%s %.20q: got %v, want %s", c.name, c.text, err, c.want)
		}
	}
	mainUnit(t, "nul-in-a-string.js", "log('\x00')")
	mainUnit(t, "long.ts", strings.Repeat("a = b + c\n", 5000)+"x = ["+strings.Repeat("1,", 20_000)+"]")
}

func TestFaultInAPageScriptIsPlacedInThePage(t *testing.T) {
	deep := strings.Repeat("(", MaxNesting+1)
	p, _ := FromBytes("a.html", []byte("\n<script>"+deep))
	var err error = p.Inline(deep, 2, 9, Script, Dialect{}).Refusal()
	if fault, _ := errors.AsType[*model.SyntaxError](err); fault.Line != 2 || fault.Col != 9+MaxNesting {
		t.Errorf("got %v", err)
	}
}

func TestIsPage(t *testing.T) {
	for text, want := range map[string]bool{
		"<!doctype html><p>":            true,
		"```html\n<b>a</b>\n```":        true,
		"log('<html>')":                 false,
		"// <script>\nlog(a) // </div>": false,
	} {
		if p, _ := FromBytes("stdin", []byte(text)); p.IsPage() != want {
			t.Errorf("%q: page is %v", text, !want)
		}
	}
}

func TestUses(t *testing.T) {
	for code, want := range map[string]bool{
		"process.nextTick(f)":                    true,
		"`${process.pid}`":                       true,
		"a ? process : b":                        true,
		"if (process) {}":                        true,
		"globalThis.process.exit()":              true,
		"// process.nextTick\n'process'":         false,
		"queue.process(); o = { process: 1 }":    false,
		"class A { process(job) {} }":            false,
		"function process() {} process()":        false,
		"jobs.map((process) => process.id)":      false,
		"const { process } = a; process()":       false,
		"typeof process === 'object' && process": false,
	} {
		if p, _ := FromBytes("a.js", []byte(code)); p.Uses().Any("process") != want {
			t.Errorf("%s: uses process is %v", code, !want)
		}
	}
	p, _ := FromBytes("a.js", []byte("import a from 'a'; import 'b'; require('c'); import('d'); Array.from('e')"))
	if got := p.Uses().Modules; !slices.Equal(got, []string{"a", "b", "c", "d"}) {
		t.Errorf("modules are %q", got)
	}
}
