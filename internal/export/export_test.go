package export

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/andybalholm/cascadia"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
)

func written(t *testing.T, trace *model.Trace, format Format) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, trace, format, trace.Len()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

const Markdown Format = "markdown"

func write(w io.Writer, trace *model.Trace, format Format, steps int) error {
	if format == Markdown {
		return WriteMarkdown(w, func(text string) string { return text }, steps, trace)
	}
	return Write(w, trace, format, steps)
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func TestMarkdownRendersAsATableOfPlainText(t *testing.T) {
	lines := []string{"a | b", `\| \`, "`code` ``", "<b>bold</b> <script>", "*a* _b_ ~~c~~ &amp;", "![x](y.png) [z](w)"}
	list, _ := json.Marshal(lines)
	source := "for (const line of " + string(list) + ") console.log(line) /*\n```\n<i>*/"
	trace := tracetest.Record(t, "node", source)

	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := renderer.Convert(written(t, trace, Markdown), &page); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(&page)
	if err != nil {
		t.Fatal(err)
	}
	if rows := cascadia.MustCompile("tbody tr").MatchAll(root); len(rows) != trace.Len() {
		t.Errorf("%d rows for %d steps", len(rows), trace.Len())
	}
	if element := cascadia.MustCompile("td *").MatchFirst(root); element != nil {
		t.Errorf("the program's text became a <%s>", element.Data)
	}
	if code := cascadia.MustCompile("pre code").MatchAll(root); len(code) != 1 || !strings.HasSuffix(code[0].FirstChild.Data, "2  ```\n3  <i>*/\n") {
		t.Errorf("the source is not one block of code: %s", written(t, trace, Markdown))
	}
	var shown []string
	for _, cell := range cascadia.MustCompile("td:last-child:not(:empty)").MatchAll(root) {
		shown = append(shown, cell.FirstChild.Data)
	}
	if !slices.Equal(shown, lines) {
		t.Errorf("the output column shows %q, want %q", shown, lines)
	}
}

type parsedEvent struct {
	Name, Cat, Ph, Bp string
	Ts, Dur           *float64
	Pid, Tid          *int
	ID                int
}

func (e parsedEvent) encloses(other parsedEvent) bool {
	return e.Ph == "X" && *e.Tid == *other.Tid && *e.Ts <= *other.Ts && *other.Ts < *e.Ts+*e.Dur
}

func TestPerfettoFollowsTheTraceEventFormat(t *testing.T) {
	for preset, runtime := range map[string]string{
		"every-queue": "node", "two-timers": "node10", "real-click": "browser", "animation-frames": "browser",
	} {
		trace := tracetest.Record(t, runtime, preset)
		events := decode[struct{ TraceEvents []parsedEvent }](t, written(t, trace, Perfetto)).TraceEvents
		named, flows := map[int]bool{}, map[int][]parsedEvent{}
		for _, e := range events {
			if e.Name == "" || e.Ts == nil || e.Pid == nil || e.Tid == nil || e.Ph == "X" && (e.Dur == nil || *e.Dur <= 0) {
				t.Fatalf("%s: %+v lacks a required field", preset, e)
			}
			named[*e.Tid] = named[*e.Tid] || e.Ph == "M" && e.Name == "thread_name"
			if e.Ph == "s" || e.Ph == "f" {
				flows[e.ID] = append(flows[e.ID], e)
			}
		}
		for _, e := range events {
			slicesAround := 0
			for _, other := range events {
				if other.encloses(e) {
					slicesAround++
				}
			}
			if bound := e.Ph == "X" || e.Ph == "s" || e.Ph == "f"; !named[*e.Tid] || bound && slicesAround != 1 {
				t.Errorf("%s: %s event %q lies in %d slices of thread %d", preset, e.Ph, e.Name, slicesAround, *e.Tid)
			}
		}
		for id, ends := range flows {
			if len(ends) != 2 || ends[0].Ph != "s" || ends[1].Ph != "f" || ends[1].Bp != "e" ||
				*ends[0].Ts >= *ends[1].Ts || ends[0].Cat != ends[1].Cat {
				t.Errorf("%s: flow %d is not one arrow forward in time: %+v", preset, id, ends)
			}
		}
		if preset == "two-timers" && len(flows) != 4 {
			t.Errorf("%d arrows for four callbacks", len(flows))
		}
	}
}

type jsonStep struct {
	Step   int
	Rule   string
	Moves  []struct{ From, To string }
	Output []struct{ Text string }
}

type parsedTrace struct {
	Version, Omitted int
	Steps            []jsonStep
	Tasks            []struct{ ID int }
	Rules            map[string]string
	End              jsonEnd
}

func TestJSONMovesRebuildTheQueues(t *testing.T) {
	trace := tracetest.Record(t, "node", "every-queue")
	parsed := decode[parsedTrace](t, written(t, trace, JSON))
	if parsed.Version != 1 || len(parsed.Steps) != trace.Len() || len(parsed.Tasks) != trace.TaskCount() || parsed.End.Reason != "finished" {
		t.Fatalf("version %d, %d steps, %d tasks, end %v", parsed.Version, len(parsed.Steps), len(parsed.Tasks), parsed.End)
	}
	lengths := map[string]int{}
	for i, step := range parsed.Steps {
		for _, move := range step.Moves {
			lengths[move.From]--
			lengths[move.To]++
		}
		for _, q := range trace.Runtime.Queues {
			if want := trace.Queue(i, q, 0).Len; lengths[q.String()] != want {
				t.Fatalf("step %d: the moves leave %d in %s, want %d", step.Step, lengths[q.String()], q, want)
			}
		}
		if step.Rule != "" && parsed.Rules[step.Rule] == "" {
			t.Errorf("rule %q has no text", step.Rule)
		}
	}
}

func TestEveryFormatIsInert(t *testing.T) {
	const hostile = "\x1b]0;title\a\u009b2J\u202e\x7f"
	trace := tracetest.Record(t, "node", `const text = '\x1b]0;title\x07\x9b2J\u202e\x7f'
setTimeout({ [text]() { console.log(text) } }[text])`)
	for _, format := range append(Formats(), string(Markdown)) {
		acts := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if out := written(t, trace, Format(format)); bytes.ContainsFunc(out, acts) {
			t.Errorf("%s has a control character: %q", format, out)
		}
	}
	steps := decode[parsedTrace](t, written(t, trace, JSON)).Steps
	if !slices.ContainsFunc(steps, func(s jsonStep) bool { return len(s.Output) > 0 && s.Output[0].Text == hostile }) {
		t.Error("JSON has lost the text")
	}
}

func TestHeadSaysWhatItLeftOut(t *testing.T) {
	trace := tracetest.Record(t, "node", "two-timers")
	for format, want := range map[Format]string{Text: "5 more steps", Markdown: "5 more steps", JSON: `"omitted":5`} {
		var out strings.Builder
		if err := write(&out, trace, format, trace.Len()-5); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: no %q (%v) in %s", format, want, err, &out)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	trace := tracetest.Record(b, "node", "let p = Promise.resolve(0)\nfor (let i = 0; i < 1e5; i++) p = p.then((n) => n + 1)")
	for _, format := range append(Formats(), string(Markdown)) {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				_ = write(io.Discard, trace, Format(format), trace.Len())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*trace.Len()), "ns/step")
		})
	}
}

func TestTablesQuoteAStatementThatOnlyRuns(t *testing.T) {
	trace := tracetest.Record(t, "node", "let 名 = 1; 名++\nvoid [\n1]")
	var text strings.Builder
	if err := Write(&text, trace, Text, trace.Len()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Line 1 runs: let 名 = 1\n", "Line 1 runs: 名++\n", "Line 2 runs: void [ …\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}
