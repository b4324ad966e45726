package inspect

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/evtui/evtui/scheduler/engine"
)

// What Inspect and Format print is checked against recordings of Node, in testdata/format.

func evaluate(tb testing.TB, code string) (*engine.VM, engine.Value) {
	tb.Helper()
	vm := engine.New(engine.Options{Hooks: engine.Hooks{
		Poll: func() {}, Grow: func() {}, Now: func() float64 { return 0 }, Rejection: func(_, _ engine.Value, _ bool) {},
	}})
	tb.Cleanup(vm.Close)
	return vm, vm.Run(vm.Compile("var ran = false; function spy() { ran = true };"+code, "test", engine.AsScript))
}

func TestPreviewRunsNoCode(t *testing.T) {
	for code, want := range map[string]string{
		`({ get a() { spy() }, b: [1, 'two'] })`:                                                                        `{ a: [Getter], b: [ 1, 'two' ] }`,
		`new Proxy({ a: 1 }, { get: spy, ownKeys: spy, getPrototypeOf: spy })`:                                          `Proxy({ a: 1 })`,
		`new (class A { [Symbol.for('nodejs.util.inspect.custom')]() { spy() } get [Symbol.toStringTag]() { spy() } })`: `A {}`,
		`Object.defineProperty(new TypeError('a\nb'), 'stack', { get: spy })`:                                           `TypeError: a b`,
		`Object.assign(new Date(0), { toISOString: undefined }, Date.prototype.valueOf = spy)`:                          `1970-01-01T00:00:00.000Z { toISOString: undefined }`,
		`Map.prototype[Symbol.iterator] = spy, new Map().set(1, Promise.resolve(/a/g))`:                                 `Map(1) { 1 => Promise { /a/g } }`,
		`Object.defineProperty(class {}, 'name', { get: spy })`:                                                         `[class (anonymous)]`,
	} {
		vm, value := evaluate(t, code)
		if got := Preview(vm, value, 80); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
		if vm.Global().Get("ran").Bool() {
			t.Errorf("%s: the preview ran the program's code", code)
		}
	}
}

func TestPreviewIsOneShortLine(t *testing.T) {
	for _, code := range []string{
		`'\x1b[2J\n'.repeat(1e5)`,
		`Array.from({ length: 1e5 }, (_, i) => ({ i }))`,
		`var a = []; for (let i = 0; i < 50; i++) a = [a, a, a, a]; a`,
		`new Map(Array.from({ length: 1e4 }, (_, i) => ['茶' + i, i]))`,
		`Object.defineProperty(() => {}, 'name', { value: '\x1b]0;title\x07'.repeat(20) })`,
	} {
		vm, value := evaluate(t, code)
		got := Preview(vm, value, 40)
		if n := utf8.RuneCountInString(got); n != 40 || escape(got, 0) != strings.ReplaceAll(got, `\`, `\\`) {
			t.Errorf("%s gave %d characters: %q", code, n, got)
		}
	}
}

func BenchmarkInspect(b *testing.B) {
	vm, value := evaluate(b, `({ id: 7, name: 'job', tags: ['a', 'b'], owner: { team: 'runtime' } })`)
	in := New(vm, func() engine.Value { return engine.Undefined })
	for b.Loop() {
		in.Inspect(value, DefaultOptions())
	}
}
