package source

import (
	"slices"

	"github.com/evanw/esbuild/pkg/api"
)

// Unerasable is in the message of Node's error for TypeScript that means more than its types.
const Unerasable = " is not supported in strip-only mode"

// unerasable finds the first TypeScript that cannot be run by blanking types, and says what it is.
func (ts *tokens) unerasable() (at int, what string) {
	for i := 0; i < len(ts.list); i++ {
		named := ts.at(i+1).kind == tokenName && !ts.at(i+1).newline
		switch word := ts.word(i); {
		case word == "declare" && named && slices.Contains(ambientBlocks, ts.word(i+1)):
			end := min(ts.find("{", i, len(ts.list)), ts.find(";", i, len(ts.list)))
			if ts.word(i+1) != "const" || ts.word(i+2) == "enum" {
				i = ts.after(end) - 1
			}
		case word == "enum" && named:
			return i, "enum"
		case word == "module" && named && ts.word(ts.chainEnd(i+1)) == "{":
			return i, "module keyword"
		case word == "namespace" && named && ts.word(ts.chainEnd(i+1)) == "{":
			if ts.emitsCode(i, ts.after(ts.chainEnd(i+1))-1) {
				return i, "namespace declaration"
			}
		case word == "import" && named && ts.word(i+2) == "=":
			return i, "import equals declaration"
		case word == "export" && ts.word(i+1) == "=":
			return i, "export assignment"
		case word == "constructor" && ts.word(i+1) == "(":
			if modifier, found := ts.parameterProperty(i + 1); found {
				return modifier, "parameter property"
			}
		case word == "<" && ts.opensAssertion(i):
			return i, "angle-bracket type assertion"
		}
	}
	return 0, ""
}

var modifiers = []string{"public", "private", "protected", "readonly", "override", "static"}

var ambientBlocks = []string{"enum", "const", "namespace", "module", "global", "class"}

func (ts *tokens) emitsCode(first, last int) bool {
	code := ts.src[ts.at(first).start:ts.at(last).end]
	return len(api.Transform(code, api.TransformOptions{Loader: api.LoaderTS, LogLevel: api.LogLevelSilent}).Code) > 0
}

func (ts *tokens) parameterProperty(paren int) (modifier int, found bool) {
	for i := paren + 1; i < ts.after(paren); i = ts.after(i) {
		isModifier := slices.Contains(modifiers, ts.word(i))
		if isModifier && (i == paren+1 || ts.word(i-1) == ",") && ts.at(i+1).kind == tokenName {
			return i, true
		}
	}
	return 0, false
}

// opensAssertion tells `<T>value` from a comparison and from the parameters of `<T>(value) => …`.
func (ts *tokens) opensAssertion(i int) bool {
	if !slices.Contains([]string{"=", "(", ",", "[", "return"}, ts.word(i-1)) {
		return false
	}
	for depth := 0; ts.at(i).kind != tokenEnd; i = ts.after(i) {
		switch word := ts.word(i); word {
		case "<":
			depth++
		case ">", ">>", ">>>":
			if depth -= len(word); depth <= 0 {
				next := ts.word(ts.after(i + 1))
				return ts.word(i+1) != "(" || next != "=>" && next != ":"
			}
		}
	}
	return false
}
