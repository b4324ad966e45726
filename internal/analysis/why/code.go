package why

import (
	"slices"
	"strings"
	"unicode"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
	"github.com/evtui/evtui/scheduler/web/dom"
)

// code is one file of a program, and which of its statements have run.
type code struct {
	source.Survey
	trace *model.Trace
	runs  map[model.Span]runs
	// scripts are those of a page, each of which has a top level of its own.
	scripts []model.Span
}

// runs are the steps at which a statement began.
type runs struct{ first, last int }

func readCode(t *model.Trace, id model.FileID) *code {
	file, c := t.File(id), &code{trace: t, runs: map[model.Span]runs{}}
	if program, err := source.FromBytes(file.Name, []byte(file.Text)); err == nil && id == 0 && program.IsPage() {
		file.Name = "scripts.js"
		file.Text, c.scripts = onlyScripts(program.Markup())
	}
	c.Survey = source.SurveyOf(id, file)
	t.Seek(-1, model.Forward, func(s model.Step) bool {
		if showsStatement(t, s) && s.At.File == id {
			r, known := c.runs[s.At]
			if r.last = s.Index; !known {
				r.first = s.Index
			}
			c.runs[s.At] = r
		}
		return false
	})
	return c
}

// onlyScripts blanks a page's markup, and leaves each script at its own line and column.
func onlyScripts(page string) (text string, scripts []model.Span) {
	var out strings.Builder
	done, line, col := 0, int32(1), int32(1)
	pass := func(text string) {
		for _, r := range text {
			if col++; r == '\n' {
				line, col = line+1, 1
			}
		}
	}
	for _, script := range dom.ScriptExtents(page) {
		if script.End <= script.Start {
			continue
		}
		blank := strings.Map(func(r rune) rune {
			if r == '\n' {
				return r
			}
			return ' '
		}, page[done:script.Start])
		out.WriteString(strings.TrimSuffix(blank, " ") + ";" + page[script.Start:script.End])
		pass(blank)
		at := model.Span{Line: line, Col: col}
		pass(page[script.Start:script.End])
		at.EndLine, at.EndCol = line, col
		scripts, done = append(scripts, at), script.End
	}
	return out.String(), scripts
}

func (c *code) ran(statement model.Span) bool {
	_, ran := c.runs[statement]
	return ran
}

// innermost gives the item with the latest start of those whose spans hold a place.
func innermost[T any](items []T, at model.Span, spanOf func(T) model.Span) (best T, found bool) {
	for _, item := range items {
		if own := spanOf(item); own.Holds(at) && (!found || own.CompareStart(spanOf(best)) >= 0) {
			best, found = item, true
		}
	}
	return best, found
}

// functionAround gives the zero Function for the top level.
func (c *code) functionAround(at model.Span) source.Function {
	f, _ := innermost(c.Functions, at, func(f source.Function) model.Span { return f.Body })
	return f
}

// statementsOf lists a function's own statements, without those of the functions inside it.
func (c *code) statementsOf(f source.Function) (own []model.Span) {
	inside := func(at model.Span) bool { return f.Body.Line == 0 || f.Body.Holds(at) }
	var nested []model.Span
	for _, other := range c.Functions {
		if other != f && inside(other.Body) && other.Body.CompareStart(f.Body) > 0 {
			nested = append(nested, other.Body)
		}
	}
	slices.SortFunc(nested, model.Span.CompareStart)
	for _, at := range c.Statements {
		for len(nested) > 0 && nested[0].CompareStart(at) <= 0 && !nested[0].Holds(at) {
			nested = nested[1:]
		}
		if inside(at) && (len(nested) == 0 || !nested[0].Holds(at)) {
			own = append(own, at)
		}
	}
	return own
}

// maker gives the statement in which a function is written. A declaration is in none.
func (c *code) maker(f source.Function) (model.Span, bool) {
	outer := slices.DeleteFunc(slices.Clone(c.Statements), f.Body.Holds)
	return innermost(outer, f.Body, func(at model.Span) model.Span { return at })
}

// statementOn gives the statement that a person means by a line: the first on it that never ran, or else the last.
func (c *code) statementOn(line int32) (statement model.Span, found bool) {
	for _, at := range c.Statements {
		if at.Line == line && (!found || c.ran(statement)) {
			statement, found = at, true
		}
	}
	if found {
		return statement, true
	}
	for _, f := range c.Functions {
		if own := f.Line == line; own && len(c.statementsOf(f)) > 0 {
			return c.statementsOf(f)[0], true
		}
	}
	return model.Span{}, false
}

// unreachedWith finds a statement that never ran, and whose own text passes a test.
func (c *code) unreachedWith(test func(text string) bool) (statement model.Span, found bool) {
	const widest = 2000 // in minified code, finding each statement's text would take too long
	for _, at := range c.Statements {
		if found && !statement.Holds(at) {
			break
		}
		if !c.ran(at) && max(at.Col, at.EndCol) <= widest && test(c.trace.Excerpt(at)) {
			statement, found = at, true
		}
	}
	return statement, found
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' })
}

func sameStart(a, b model.Span) bool {
	return a.Line != 0 && a.File == b.File && a.CompareStart(b) == 0
}
