package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// stop is the panic that ends a program that is too long or too large for a test.
type stop struct{ reason string }

// play runs a CommonJS unit and its microtasks, and returns what it logged and threw.
func play(unit *source.Unit) (output string, err error) {
	var log strings.Builder
	polls := 0
	vm := engine.New(engine.Options{MemoryLimit: 64 << 20, Hooks: engine.Hooks{
		Probe:       func(int32) {},
		MaySkip:     func(int32) bool { return true },
		Skip:        func(int32, float64) {},
		Now:         func() float64 { return 0 },
		Rejection:   func(engine.Value, engine.Value, bool) {},
		OutOfMemory: func() { panic(stop{"out of memory"}) },
		Unmodelled:  func(api model.Arg) { panic(stop{"not modelled: " + words.Of(api)}) },
		Grow:        func() {},
		Poll: func() {
			if polls++; polls > 100_000 {
				panic(stop{"too long"})
			}
		},
	}})
	defer vm.Close()
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case stop:
			err = errors.New(reason.reason)
		default:
			panic(reason)
		}
	}()
	body, err := vm.CompileUnit(unit)
	if err != nil {
		return "", err
	}
	console := vm.Object()
	console.DefineMethod("log", func(c engine.Call) engine.Value {
		log.WriteString(vm.Array(c.Args(0)...).Method("join", vm.String(" ")).String() + "\n")
		return engine.Undefined
	})
	vm.Global().Define("console", console)
	vm.Global().Resolve(func(name string) (engine.Value, bool) {
		if name != "Intl" {
			return engine.Undefined, false
		}
		return vm.Intl(), true
	})
	if thrown := vm.Try(func() {
		vm.Call(vm.Run(body), engine.Undefined, engine.Undefined, engine.Undefined, engine.Undefined, vm.String(unit.Path))
		for vm.HasJob() {
			vm.RunJob()
		}
	}); thrown != nil {
		log.WriteString("threw " + thrown.Value.String())
	}
	return log.String(), nil
}

func unitOf(name, code string, quirks source.Quirks) (*source.Unit, error) {
	program, err := source.FromBytes(name, []byte(code))
	if err != nil {
		return nil, err
	}
	return program.Main(source.Dialect{Default: source.CommonJS, Quirks: quirks})
}

func playText(name, code string, quirks source.Quirks) (string, error) {
	unit, err := unitOf(name, code, quirks)
	if err != nil {
		return "", err
	}
	return play(unit)
}

func TestRecordedPrograms(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/*.txt")
	for _, recording := range recordings {
		t.Run(filepath.Base(recording), func(t *testing.T) {
			parts := strings.Split(recording, ".")
			code, _ := os.ReadFile(parts[0] + ".cjs")
			recorded, _ := os.ReadFile(recording)
			quirks := map[string]source.Quirks{"node10": source.Node10Quirks, "bun": source.JavaScriptCoreQuirks}[parts[1]]
			output, err := playText("program.cjs", string(code), quirks)
			got, want := strings.Split(output, "\n"), strings.Split(string(recorded), "\n")
			if err != nil || len(got) != len(want) {
				t.Fatalf("%d lines, want %d (%v):\n%s", len(got), len(want), err, output)
			}
			for i := range want {
				if got[i] != want[i] {
					t.Errorf("line %d\n got %s\nwant %s", i+1, got[i], want[i])
				}
			}
		})
	}
}

func TestOtherLocalesAreNotGuessed(t *testing.T) {
	for _, code := range []string{
		"(1).toLocaleString('de-DE')", "new Date().toLocaleString('en', { era: 'long' })", "new Intl.PluralRules('de').select(1)",
		"[1].toLocaleString('de')", "'I'.toLocaleLowerCase('tr')", "Intl.NumberFormat.supportedLocalesOf('en')",
		"new Date().toLocaleString('en', { hour: 'numeric', second: 'numeric' })", "Intl.NumberFormat().formatToParts(1)",
		"Intl.NumberFormat().resolvedOptions().notation", "Intl.DateTimeFormat('de').resolvedOptions()",
	} {
		if _, err := playText("a.js", code, source.Quirks{}); err == nil || !strings.HasPrefix(err.Error(), "not modelled") {
			t.Errorf("%s: %v", code, err)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for code, want := range map[string]string{
		"a()\n\tif (b) log('中' c)":           "2:17: SyntaxError: missing ) after argument list",
		"let a\nlet a = 1":                   "2:5: SyntaxError: Identifier 'a' has already been declared",
		"function f() { await g() }":         "1:22: SyntaxError: await is only valid in async functions and the top level bodies of modules",
		"let a: number":                      "1:6: SyntaxError: Unexpected token ':' (this is TypeScript: name the file .ts, or paste it in a ```ts fence)",
		"function f() {\n  x = { a: 1 })\n}": "2:15: SyntaxError: Unexpected token ')'",
		"f(() => {\n":                        "2:1: SyntaxError: Unexpected end of input",
		"}); (function () {":                 "1:1: SyntaxError: Unexpected token '}'",
		"log(“a”)":                           "1:5: SyntaxError: Invalid character “ (U+201C LEFT DOUBLE QUOTATION MARK): write \" instead",
		"log('a’)":                           "1:7: SyntaxError: Invalid character ’ (U+2019 RIGHT SINGLE QUOTATION MARK): write ' instead",
		"log（'；'）":                           "1:4: SyntaxError: Invalid character （ (U+FF08 FULLWIDTH LEFT PARENTHESIS): write ( instead",
		"```js\nlog(1)\nlog(2 3)\n```":       "3:7: SyntaxError: missing ) after argument list",
	} {
		_, err := playText("a.js", code, source.Quirks{})
		fault, ok := errors.AsType[*model.SyntaxError](err)
		if !ok || words.Failure(fault) != "a.js:"+want || fault.Text != strings.Split(code, "\n")[fault.Line-1] {
			t.Errorf("%s\n got %v\nwant a.js:%s", code, err, want)
		}
	}
}

func TestTypeScriptStacksUseTheWrittenLines(t *testing.T) {
	output, _ := playText("a.ts", "type A = 1\n\n\nfunction f<T>(): void { console.log(new Error('x').stack) }\nf<A>()", source.Quirks{})
	if want := "Error: x\n    at f (/project/a.ts:4:37)\n    at Object.<anonymous> (/project/a.ts:5:1)\n"; output != want {
		t.Errorf("got %s", output)
	}
}
