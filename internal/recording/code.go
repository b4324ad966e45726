package recording

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// code finds the statements and functions that frames are in.
type code struct {
	trace   *model.Trace
	ids     []model.FileID // of each of the run's files
	surveys map[model.FileID]*source.Survey
}

// addFiles gives each file the id that a file with the same text has in like, if that is set.
func addFiles(run *Run, trace *model.Trace, recorder model.Recorder, like *model.Trace) *code {
	c := &code{trace: trace, surveys: map[model.FileID]*source.Survey{}}
	var taken []model.FileID
	if like != nil {
		taken = like.FileIDs()
	}
	recorder.AddFile(0, model.File{Name: run.Script})
	for n, file := range run.Files {
		id := model.FileID(n)
		if same := slices.IndexFunc(taken, func(id model.FileID) bool { return like.File(id).Text == file.Text }); same >= 0 {
			id = taken[same]
		} else if n > 0 && like != nil {
			id += slices.Max(taken)
		}
		recorder.AddFile(id, model.File{Name: file.Name, Text: file.Text})
		c.ids = append(c.ids, id)
	}
	return c
}

func (c *code) point(f Frame) model.Span {
	return model.Span{File: c.ids[f.File], Line: f.Line, Col: f.Col}
}

func (c *code) survey(id model.FileID) *source.Survey {
	if c.surveys[id] == nil {
		c.surveys[id] = new(source.SurveyOf(id, c.trace.File(id)))
	}
	return c.surveys[id]
}

// statement gives the innermost one around a place, or else the place.
func (c *code) statement(at model.Span) model.Span {
	all := c.survey(at.File).Statements
	n, _ := slices.BinarySearchFunc(all, model.Span{Line: at.Line, Col: at.Col + 1}, model.Span.CompareStart)
	for _, statement := range slices.Backward(all[:n]) {
		if statement.Holds(at) {
			return statement
		}
	}
	return at
}

// functionAround gives the zero Function for the top level.
func (c *code) functionAround(at model.Span) (around source.Function) {
	for _, f := range c.survey(at.File).Functions {
		if f.Body.Holds(at) && f.Body.CompareStart(around.Body) > 0 {
			around = f
		}
	}
	return around
}

// argument finds the body of the function that the call at a place is given: the one of that name,
// or the first that is written between its brackets.
func (c *code) argument(call model.Span, name string) (body model.Span) {
	functions, statement := c.survey(call.File).Functions, c.statement(call)
	for _, f := range functions {
		if statement.Holds(f.Body) && f.Body.CompareStart(call) > 0 && (body.Line == 0 || f.Body.CompareStart(body) < 0) {
			body = f.Body
		}
	}
	call.EndLine, call.EndCol = body.Line, body.Col
	if body.Line != 0 && staysOpen(c.trace.Excerpt(call)) {
		return body
	}
	isNamed := func(f source.Function) bool { return f.Name == name }
	if n := slices.IndexFunc(functions, isNamed); name != "" && n >= 0 && !slices.ContainsFunc(functions[n+1:], isNamed) {
		return functions[n].Body
	}
	return model.Span{}
}

// staysOpen reports whether the first bracket in some code is still open at its end.
func staysOpen(text string) bool {
	depth := 1
	_, inside, opens := strings.Cut(text, "(")
	for _, r := range inside {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return false
			}
		}
	}
	return opens
}
