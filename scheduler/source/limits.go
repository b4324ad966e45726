package source

import "github.com/evtui/evtui/model"

const (
	// MaxSize is the largest source file that is loaded, in bytes.
	MaxSize = 4 << 20
	// MaxNesting is how deep brackets may nest.
	MaxNesting = 1000
	// maxChain is how many tokens one TypeScript expression may nest.
	maxChain = 10_000
	// maxWalkDepth bounds the outline's recursion. Below it, code has no probes.
	maxWalkDepth = 4 * MaxNesting
)

func tooLarge(name string) error {
	return model.NewProblem("source.too-large", model.Text(name), model.Number(MaxSize>>20))
}

// tooDeep returns the first bracket that nests beyond MaxNesting.
func (ts *tokens) tooDeep() (at int, found bool) {
	depth := 0
	for i, t := range ts.list {
		switch t.kind {
		case tokenOpen:
			if depth++; depth > MaxNesting {
				return i, true
			}
		case tokenClose:
			depth--
		}
	}
	return 0, false
}

// tooLong returns the first token at which a recursive parser could be more
// than maxChain calls deep without any brackets, as in !!!!x or a=>a=>a. It
// counts every token since the last sure end of an expression, at each level.
func (ts *tokens) tooLong() (at int, found bool) {
	type level struct{ floor, angles int }
	var outer []level
	var here level
	length := 0
	for i, t := range ts.list {
		before, word := ts.word(i-1), ts.word(i)
		ended := before == ";" || t.kind == tokenName && (before == "}" || ts.at(i-1).endsValue && ts.endsExpression(i))
		switch {
		case ended && word != "else" && word != "as" && word != "extends":
			length, here.angles = here.floor, 0
		case before == ",": // which does not end a list of type arguments
			length = here.floor + here.angles
		}
		length++
		switch {
		case length > maxChain:
			return i, true
		case word == "<" && t.kind == tokenPunct:
			here.angles++
		case t.kind == tokenOpen:
			outer = append(outer, here)
			here = level{floor: length}
		case t.kind == tokenClose:
			length, here, outer = here.floor, outer[len(outer)-1], outer[:len(outer)-1]
		}
	}
	return 0, false
}
