package export

import (
	"encoding/json"
	"math"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// jsonVersion rises when a field changes its meaning or goes. docs/trace-format.md lists the fields.
const jsonVersion = 1

type jsonRuntime struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
}

type jsonEnd struct {
	Reason  string `json:"reason"`
	Exit    int    `json:"exit"`
	Message string `json:"message,omitempty"`
}

// jsonWriter writes one object, a field at a time, and each element of a list on its own line.
// Write errors stay in the document's writer.
type jsonWriter struct {
	document
	encoder  *json.Encoder
	room     object
	elements int // in the open list
	lastFile model.FileID
}

func (d document) newJSONWriter() *jsonWriter {
	return &jsonWriter{document: d, encoder: plain.NewJSONEncoder(d.out)}
}

func (w *jsonWriter) field(opening, name string, value any) {
	w.write(opening, `"`, name, `":`)
	_ = w.encoder.Encode(value)
}

func (w *jsonWriter) list(name string, fill func()) {
	w.write(`,"`, name, "\":[\n")
	w.elements = 0
	fill()
	w.write("]\n")
}

// element begins an element of the open list.
func (w *jsonWriter) element() object {
	if w.elements++; w.elements > 1 {
		w.write(",")
	}
	return append(w.room[:0], '{')
}

// end writes an element.
func (w *jsonWriter) end(o object) {
	w.room = append(o, '}', '\n')
	_, _ = w.out.Write(w.room)
}

func (w *jsonWriter) place(o object, at model.Span) object {
	w.lastFile = max(w.lastFile, at.File)
	return o.intIf("file", int64(at.File)).intIf("line", int64(at.Line)).intIf("column", int64(at.Col))
}

func (d document) json() {
	w, runtime := d.newJSONWriter(), d.trace.Runtime
	rules := map[string]string{}
	w.field("{", "version", jsonVersion)
	w.field(",", "runtime", jsonRuntime{runtime.Name, runtime.Title, runtime.Version})
	w.list("steps", func() { w.steps(rules) })
	w.field(",", "omitted", d.total-d.shown)
	w.list("tasks", w.tasks)
	w.list("notes", func() {
		for _, note := range d.notes {
			o := w.element().int("step", int64(note.Step+1)).text("kind", note.Kind.String())
			w.end(w.place(o, note.At).text("text", words.Of(note.Fact)))
		}
	})
	w.list("files", func() {
		for id := range w.lastFile + 1 {
			if name := d.trace.File(id).Name; name != "" {
				w.end(w.element().int("id", int64(id)).text("name", name))
			}
		}
	})
	w.field(",", "rules", rules)
	if end, ended := d.trace.End(); ended {
		w.field(",", "end", jsonEnd{end.Reason.String(), end.Code, words.Of(end.Message)})
	}
	w.write("}\n")
}

// steps writes the steps, and adds the rules that they name to rules.
func (w *jsonWriter) steps(rules map[string]string) {
	narrator := words.Narrator{Trace: w.trace}
	var effects model.Effects
	for r := range w.rows() {
		o := w.element().int("step", int64(r.Index+1)).text("kind", r.Kind.String()).text("phase", r.Phase.String()).
			int("turn", int64(r.Turn)).millis("time", r.Time).intIf("thread", int64(r.Thread)).intIf("task", int64(r.Task))
		o = w.place(o, r.At).int("depth", int64(r.Depth)).text("text", narrator.Step(r.Index)).textIf("rule", r.Rule.ID())
		if w.trace.ReadEffects(&effects, r.Index, math.MaxInt); effects.MoveCount > 0 {
			o = o.open("moves", '[')
			for i := range effects.Moves {
				m := &effects.Moves[i]
				o = o.open("", '{').int("task", int64(m.Task.ID)).textIf("from", queueName(m.From)).textIf("to", queueName(m.To)).close('}')
			}
			o = o.close(']')
		}
		if len(r.lines) > 0 {
			o = o.open("output", '[')
			for _, line := range r.lines {
				o = o.open("", '{').text("stream", line.Stream.String()).text("text", words.Line(line)).close('}')
			}
			o = o.close(']')
		}
		if r.Rule != 0 {
			rules[r.Rule.ID()] = r.rule
		}
		w.end(o)
	}
}

// tasks counts steps from 1, so one that has not happened is 0 and is left out.
func (w *jsonWriter) tasks() {
	for n := range w.trace.TaskCount() {
		task := w.trace.Task(model.TaskID(n + 1))
		if task.Created >= w.shown {
			return
		}
		o := w.element().int("id", int64(task.ID)).int("mark", int64(task.Mark)).text("name", task.FullName()).
			textIf("callback", task.Callback).textIf("library", task.Library).textIf("tag", task.Tag).intIf("thread", int64(task.Thread))
		if o = w.place(o, task.At).textIf("queue", queueName(task.Queue)); task.Due.Microseconds() != 0 {
			o = o.millis("due", task.Due)
		}
		_, parent := w.trace.Cause(task.ID)
		w.end(o.intIf("parent", int64(parent)).int("created", int64(task.Created+1)).
			intIf("queued", int64(task.Queued+1)).intIf("started", int64(task.Started+1)))
	}
}

// queueName counts the pending phase's queue as part of io. A task's tag tells them apart.
func queueName(q model.Queue) string {
	if q.IsIO() {
		q = model.IO
	}
	return q.String()
}
