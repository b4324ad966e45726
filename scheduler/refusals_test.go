package scheduler

import (
	"io"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

func TestRunStopsWhereTheEngineCannotTell(t *testing.T) {
	const (
		compute = "\nfor (let i = 0, all = []; i < 1e5; i++) all[i % 9] = { i }\n"
		weak    = "const ref = new WeakRef({ n: 1 })"
		look    = "console.log(ref.deref().n)"
		badEval = "try { eval('a b') } catch (error) { "
	)
	for _, c := range []struct{ code, printed, refused string }{
		{weak + compute + look, "1\n", ""},
		{weak + "\nsetTimeout(() => " + look + ", 5000)", "1\n", ""},
		{weak + compute + "setTimeout(() => " + look + ")", "", "WeakRef"},
		{"const o = { n: 1 }, ref = new WeakRef(o)" + compute + "setTimeout(() => o && " + look + ")", "1\n", ""},
		{"const r = new FinalizationRegistry(console.log); r.register({}, 1); setTimeout(() => r)", "", ""},
		{"const r = new FinalizationRegistry(console.log); r.register({}, 1)" + compute + "setTimeout(() => r)", "", "FinalizationRegistry"},
		{badEval + "console.log(error.name); console.error(error) }", "SyntaxError\n", ""},
		{badEval + "console.log(error.message) }", "", "its own wording"},
		{"console.log(typeof WebAssembly); new WebAssembly.Memory({ initial: 1 })", "object\n", "WebAssembly"},
	} {
		var printed strings.Builder
		end, _ := Run(t.Context(), nodeInput(t, c.code), &printed, io.Discard, nil)
		if printed.String() != c.printed || (end.Reason == model.NotModelled) != (c.refused != "") ||
			!strings.Contains(words.Of(end.Message), c.refused) {
			t.Errorf("%s\nprinted %q and ended as %+v", c.code, printed.String(), end)
		}
	}
}
