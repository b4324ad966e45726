package source

import (
	"slices"

	"github.com/evtui/evtui/model"
)

// A Survey is the shape of a file: enough to tell why a statement was not reached.
type Survey struct {
	Statements []model.Span // as steps point at them, in the order written
	Functions  []Function
	Branches   []Branch
}

// A Function is one that is written in the file.
type Function struct {
	Name string     // that it is declared under or assigned to, if any
	Line int32      // on which its body opens
	Body model.Span // starts where a task's Code does
}

// A Branch is code that runs only if its head says so.
type Branch struct {
	Keyword   string // if, else, switch, for, while or catch
	Head, Arm model.Span
}

// SurveyOf reads a file that a run has loaded. It finds nothing in one that could not be.
func SurveyOf(id model.FileID, file model.File) (s Survey) {
	// With no path it follows no map in a file, and with this ending none in its own text.
	file.Text += "\n;"
	u, err := newProgram(file.Name, file.Text, "", nil).Main(Dialect{})
	if err != nil {
		return s
	}
	if u.File = id; u.translated != nil {
		u.translated.originals[0].file = id
	}
	o := u.outline
	for _, m := range u.writtenMarks() {
		at := u.span(m.first, m.last)
		if s.Statements = append(s.Statements, at); m.place == inArrow {
			s.Functions = append(s.Functions, Function{o.functionName(m.first), at.Line, at})
		}
	}
	slices.SortStableFunc(s.Statements, model.Span.CompareStart)
	for _, body := range o.functionBodies {
		if inside := u.spanOf(span{body.from + 1, body.to - 1}); inside.Line != 0 && !u.isHelp(body.from) {
			s.Functions = append(s.Functions, Function{o.functionName(body.from), u.span(body.from, body.from).Line, inside})
		}
	}
	for i := range o.list {
		if !u.isHelp(i) {
			s.Branches = append(s.Branches, u.branchesAt(i)...)
		}
	}
	return s
}

// functionName finds the name of the function whose body starts at a token.
func (ts *tokens) functionName(body int) string {
	i := body - 1
	isArrow := ts.word(i) == "=>"
	if isArrow {
		i--
	}
	if ts.word(i) == ")" {
		i = int(ts.at(i).partner)
	}
	if i--; !isArrow && ts.at(i).kind == tokenName && ts.word(i) != "function" {
		return ts.text(i)
	}
	for ts.word(i) == "async" || ts.word(i) == "function" || ts.word(i) == "*" {
		i--
	}
	if (ts.word(i) == "=" || ts.word(i) == ":") && ts.at(i-1).kind == tokenName {
		return ts.text(i - 1)
	}
	return ""
}

// branchesAt gives the branches of the statement whose keyword is at a token.
func (u *Unit) branchesAt(keyword int) []Branch {
	ts := u.outline.tokens
	word, arm := ts.word(keyword), keyword+1
	if !slices.Contains([]string{"if", "switch", "for", "while", "catch"}, word) ||
		word == "while" && ts.word(keyword-1) == "}" && ts.word(int(ts.at(keyword-1).partner)-1) == "do" {
		return nil
	}
	if ts.word(arm) == "await" {
		arm++
	}
	if ts.word(arm) == "(" {
		arm = ts.after(arm)
	} else if ts.word(arm) != "{" {
		return nil
	}
	head, end := u.spanOf(span{keyword, arm}), ts.statementEnd(arm)
	branches := []Branch{{word, head, u.spanOf(span{arm, end})}}
	if word == "if" && ts.word(end) == "else" {
		branches = append(branches, Branch{"else", head, u.spanOf(span{end + 1, ts.statementEnd(end + 1)})})
	}
	return branches
}

func (ts *tokens) statementEnd(start int) int {
	if ts.word(start) == "{" {
		return ts.after(start)
	}
	return (&outline{tokens: ts}).statement(start, inBranch)
}
