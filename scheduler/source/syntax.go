package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/evtui/evtui/model"
)

// SyntaxError places a fault that the engine found at a line and column of
// Probed, and names the character if a look-alike is to blame.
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
	message = ts.reword(i, message)
	if u.translated == nil && isOnlyTypeScript(ts) {
		message += " (this is TypeScript: name the file .ts, or paste it in a ```ts fence)"
	}
	return u.errorAt(u.writtenOffset(offset), message)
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
	if at, found := lookAlike(u.written.text, offset); found {
		r, _ := utf8.DecodeRuneInString(u.written.text[at:])
		offset, message = at, describeCharacter(r)
	}
	at := u.position(offset)
	lines := indexLines(u.program.File(u.File).Text)
	return &model.SyntaxError{File: u.Name, Line: at.line, Col: at.col, Message: message, Text: lines.line(at.line)}
}

// UsingDeclaration is the message of a syntax error that is no fault: the engine lacks the syntax.
const UsingDeclaration = "a using declaration"

const notAModule = ` (a module is a .mjs file, or has "type": "module" in its package.json or script tag)`

const keywords = " break case catch class const continue default do else export finally " +
	"for function if import new return switch this throw try var while "

// reword gives V8's words for QuickJS's message about token i, where they differ.
func (ts *tokens) reword(i int, message string) string {
	switch message {
	case "unexpected end of string", "unexpected end of comment":
		return "Invalid or unexpected token: " + strings.TrimPrefix(message, "unexpected end of ") + " is not closed"
	case "unexpected end of regexp", "unexpected line terminator in regexp":
		return "Invalid regular expression: missing /"
	case "stack overflow":
		return "The code is nested too deeply"
	case "unsupported keyword: export":
		return "Unexpected token 'export'" + notAModule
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
	case before == "using" && ts.at(i).kind == tokenName, before == "await" && ts.word(i) == "using":
		return UsingDeclaration
	case before == "await" && ts.mustStartOperand(i), before == "for" && ts.word(i) == "await",
		strings.HasPrefix(message, "unexpected 'await'"):
		return "await is only valid in async functions and the top level bodies of modules"
	case before == "import" && message == "expecting '('" && ts.enclosing(i) < 0:
		return "Cannot use import statement outside a module" + notAModule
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
