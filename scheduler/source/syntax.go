package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/model"
)

// SyntaxError places a fault that the engine found at a line and column of
// Probed, and names the character if one that cannot be code is to blame.
func (u *Unit) SyntaxError(line, col int, message string) *model.SyntaxError {
	offset := u.plainOffset(line, col)
	ts := u.outline.tokens
	i := ts.tokenAt(offset)
	if strings.HasPrefix(message, "invalid redefinition of ") && !strings.Contains(message, "parameter") {
		for i > 0 && (ts.at(i).kind != tokenName || ts.at(i).newline) { // the engine has read past the name
			i--
		}
		return u.errorAt(u.writtenOffset(int(ts.at(i).start)),
			fmt.Sprintf("Identifier '%s' has already been declared", ts.text(i)))
	}
	if using, found := u.disposalAt(line, col); found {
		return u.errorAt(u.writtenOffset(int(ts.at(using).start)), misplacedAwait)
	}
	reworded := ts.reword(i, message)
	fault := u.errorAt(u.writtenOffset(offset), reworded)
	switch said := model.Text(reworded); {
	case !fault.Advice.IsZero():
	case ts.word(i) == "@":
		fault.Message, fault.Advice = invalidToken, model.NewFact("project.decorator", model.Text(invalidToken))
	case ts.word(i) == "<" && opensElement(ts.src[ts.at(i).start:]) && u.translated == nil && !isOnlyTypeScript(ts):
		fault.Advice = model.NewFact("project.jsx", said)
	case u.Dialect.Quirks.LacksUsing && (ts.word(i) == "using" || ts.word(i-1) == "using"):
		fault.Advice = model.NewFact("project.no-using", said)
	case u.translated == nil && u.Dialect.OnlyErasesTypes && hasJSX(u.Path):
		fault.Advice = model.NewFact("project.jsx", said)
	case u.translated == nil && isOnlyTypeScript(ts):
		fault.Advice = model.NewFact("source.is-typescript", said)
	case reworded == importInScript || reworded == exportInScript:
		fault.Advice = model.NewFact("source.not-a-module", said)
	case message == "unexpected end of string":
		fault.Advice = model.NewFact("source.open-string", said)
	case message == "unexpected end of comment":
		fault.Advice = model.NewFact("source.open-comment", said)
	case message == "stack overflow":
		fault.Advice = model.NewFact("source.nested")
	}
	return fault
}

// Refusal reports a text that must not be run: one nested too deeply, with a continue that its dialect
// forbids, or with a closing bracket that nothing opened, which could close the function that the
// engine wraps it in.
func (u *Unit) Refusal() *model.SyntaxError {
	for i, t := range u.outline.list {
		if t.kind == tokenPunct && strings.Contains(")]}", u.outline.text(i)) {
			return u.errorAt(u.writtenOffset(int(t.start)), fmt.Sprintf("Unexpected token '%s'", u.outline.text(i)))
		}
	}
	for _, l := range u.outline.labelledLoops {
		if found := u.outline.outerContinues(l); len(found) > 0 && u.Dialect.Quirks.OneLabelContinues {
			at := u.writtenOffset(int(u.outline.at(found[0]).start))
			return u.errorAt(at, `Cannot "continue" to label `+u.outline.text(found[0]+1))
		}
	}
	return u.refusal
}

// errorAt reports a fault at an offset of the written text.
func (u *Unit) errorAt(offset int, message string) *model.SyntaxError {
	var advice model.Fact
	if at, found := invalidCharacter(u.written.text, offset); found {
		r, _ := utf8.DecodeRuneInString(u.written.text[at:])
		offset, message, advice = at, invalidToken, describeCharacter(r)
	}
	at := u.position(offset)
	lines := indexLines(u.program.File(u.File).Text)
	return &model.SyntaxError{File: u.Name, Line: at.line, Col: at.col, Message: message, Advice: advice, Text: lines.line(at.line)}
}

// V8's words.
const (
	invalidToken   = "Invalid or unexpected token"
	importInScript = "Cannot use import statement outside a module"
	exportInScript = "Unexpected token 'export'"
	misplacedAwait = "await is only valid in async functions and the top level bodies of modules"
	stackOverflow  = "Maximum call stack size exceeded"
)

const keywords = " break case catch class const continue default do else export finally " +
	"for function if import new return switch this throw try var while "

// reword gives V8's words for QuickJS's message about token i, where they differ.
func (ts *tokens) reword(i int, message string) string {
	switch message {
	case "unexpected end of string", "unexpected end of comment":
		return invalidToken
	case "unexpected end of regexp", "unexpected line terminator in regexp":
		return "Invalid regular expression: missing /"
	case "stack overflow":
		return stackOverflow
	case "unsupported keyword: export":
		return exportInScript
	case "missing initializer for const variable":
		return "Missing initializer in const declaration"
	case "return not in a function":
		return "Illegal return statement"
	case "break must be inside loop or switch":
		return "Illegal break statement"
	case "invalid assignment left-hand side":
		return "Invalid left-hand side in assignment"
	case "function name expected":
		return "Function statements require a function name"
	}
	switch before := ts.word(i - 1); {
	case before == "await" && ts.mustStartOperand(i), before == "for" && ts.word(i) == "await",
		strings.HasPrefix(message, "unexpected 'await'"):
		return misplacedAwait
	case before == "import" && message == "expecting '('" && ts.enclosing(i) < 0:
		return importInScript
	case message == "expecting ','" && ts.word(ts.enclosing(i)) == "(":
		return "missing ) after argument list"
	case !strings.HasPrefix(message, "expecting ") && !strings.HasPrefix(message, "unexpected token") &&
		message != "variable name expected":
		return message
	}
	switch ts.at(i).kind {
	case tokenEnd:
		return "Unexpected end of input"
	case tokenName:
		if !strings.Contains(keywords, " "+ts.text(i)+" ") {
			return fmt.Sprintf("Unexpected identifier '%s'", ts.text(i))
		}
	case tokenNumber:
		return "Unexpected number"
	case tokenString:
		return "Unexpected string"
	case tokenTemplate:
		return "Unexpected template string"
	}
	return fmt.Sprintf("Unexpected token '%.20s'", ts.text(i))
}
