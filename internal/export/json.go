package export

import (
	"encoding/json"
	"math"
	"time"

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

type jsonPlace struct {
	File   model.FileID `json:"file,omitempty"`
	Line   int32        `json:"line,omitempty"`
	Column int32        `json:"column,omitempty"`
}

type jsonStep struct {
	Step  int          `json:"step"`
	Kind  string       `json:"kind"`
	Phase string       `json:"phase"`
	Turn  int          `json:"turn"`
	Time  float64      `json:"time"`
	Task  model.TaskID `json:"task,omitempty"`
	jsonPlace
	Depth  int        `json:"depth"`
	Text   string     `json:"text"`
	Rule   string     `json:"rule,omitempty"`
	Moves  []jsonMove `json:"moves,omitempty"`
	Output []jsonLine `json:"output,omitempty"`
}

type jsonMove struct {
	Task model.TaskID `json:"task"`
	From string       `json:"from,omitempty"`
	To   string       `json:"to,omitempty"`
}

type jsonLine struct {
	Stream string `json:"stream"`
	Text   string `json:"text"`
}

// jsonTask counts steps from 1, so one that has not happened is 0 and is left out.
type jsonTask struct {
	ID       model.TaskID `json:"id"`
	Mark     model.Mark   `json:"mark"`
	Name     string       `json:"name"`
	Callback string       `json:"callback,omitempty"`
	Library  string       `json:"library,omitempty"`
	Tag      string       `json:"tag,omitempty"`
	jsonPlace
	Queue   string       `json:"queue,omitempty"`
	Due     float64      `json:"due,omitempty"`
	Parent  model.TaskID `json:"parent,omitempty"`
	Created int          `json:"created"`
	Queued  int          `json:"queued,omitempty"`
	Started int          `json:"started,omitempty"`
}

type jsonNote struct {
	Step int    `json:"step"`
	Kind string `json:"kind"`
	jsonPlace
	Text string `json:"text"`
}

type jsonFile struct {
	ID   model.FileID `json:"id"`
	Name string       `json:"name"`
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

func (w *jsonWriter) element(value any) {
	if w.elements++; w.elements > 1 {
		w.write(",")
	}
	_ = w.encoder.Encode(value)
}

func (w *jsonWriter) place(at model.Span) jsonPlace {
	w.lastFile = max(w.lastFile, at.File)
	return jsonPlace{at.File, at.Line, at.Col}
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
			w.element(jsonNote{note.Step + 1, note.Kind.String(), w.place(note.At), note.Text})
		}
	})
	w.list("files", func() {
		for id := range w.lastFile + 1 {
			if name := d.trace.File(id).Name; name != "" {
				w.element(jsonFile{id, name})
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
	var step jsonStep
	narrator := words.Narrator{Trace: w.trace}
	for r := range w.rows() {
		step = jsonStep{
			Step: r.Index + 1, Kind: r.Kind.String(), Phase: r.Phase.String(), Turn: r.Turn, Time: millis(r.Time),
			Task: r.Task, jsonPlace: w.place(r.At), Depth: r.Depth, Text: narrator.Step(r.Index), Rule: r.Rule.ID(),
			Moves: step.Moves[:0], Output: step.Output[:0],
		}
		moves, _ := w.trace.Moves(r.Index, math.MaxInt)
		for _, m := range moves {
			step.Moves = append(step.Moves, jsonMove{m.Task.ID, queueName(m.From), queueName(m.To)})
		}
		for _, line := range r.lines {
			step.Output = append(step.Output, jsonLine{line.Stream.String(), words.Line(line)})
		}
		if r.Rule != 0 {
			rules[step.Rule] = r.rule
		}
		w.element(&step)
	}
}

func (w *jsonWriter) tasks() {
	for n := range w.trace.TaskCount() {
		task := w.trace.Task(model.TaskID(n + 1))
		if task.Created >= w.shown {
			return
		}
		_, parent := w.trace.Cause(task.ID)
		w.element(jsonTask{
			ID: task.ID, Mark: task.Mark, Name: task.FullName(), Callback: task.Callback, Library: task.Library, Tag: task.Tag,
			jsonPlace: w.place(task.At), Queue: queueName(task.Queue), Due: millis(task.Due), Parent: parent,
			Created: task.Created + 1, Queued: task.Queued + 1, Started: task.Started + 1,
		})
	}
}

// queueName counts the pending phase's queue as part of io. A task's tag tells them apart.
func queueName(q model.Queue) string {
	if q.IsIO() {
		q = model.IO
	}
	return q.String()
}

// millis gives milliseconds, to the microsecond.
func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
