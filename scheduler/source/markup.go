package source

import "strings"

// JSX is scanned only to find places in it. An element is a pair of brackets, from its "<" to the ">" that ends it.

func hasJSX(file string) bool {
	return strings.HasSuffix(file, ".jsx") || strings.HasSuffix(file, ".tsx")
}

// opensElement tells a tag from the type parameters of `<T,>(x) => x` or of a function's type.
func opensElement(rest string) bool {
	name := rest[1 : 1+nameLength(rest[1:])]
	after := strings.TrimSpace(rest[1+len(name):])
	if strings.HasPrefix(after, ">(") {
		return strings.Contains(after, "</"+name)
	}
	return (name != "" || strings.HasPrefix(after, ">")) && !strings.HasPrefix(after, ",") && !strings.HasPrefix(after, "extends ")
}

func (s *scanner) inElement() bool { return len(s.open) > 0 && s.word(s.open[len(s.open)-1]) == "<" }

// scanElement takes the next token of the innermost element.
func (s *scanner) scanElement() {
	rest, element := s.src[s.pos:], s.open[len(s.open)-1]
	upTo := func(stops string) int {
		if n := strings.IndexAny(rest[1:], stops); n >= 0 {
			return s.pos + 1 + n
		}
		return len(s.src)
	}
	switch inChildren := s.hasChildren[element]; {
	case rest[0] == '{':
		s.openBracket(1)
	case inChildren && strings.HasPrefix(rest, "</"), !inChildren && strings.HasPrefix(rest, "/>"):
		s.open = s.open[:len(s.open)-1]
		s.list[element].partner = int32(len(s.list))
		s.emit(tokenClose, upTo(">")+1, true)
		s.list[len(s.list)-1].partner = int32(element)
	case inChildren && rest[0] == '<':
		s.openBracket(1)
	case inChildren:
		s.emit(tokenString, upTo("{<"), true)
	case rest[0] == '"' || rest[0] == '\'':
		s.emit(tokenString, upTo(rest[:1])+1, true)
	case nameLength(rest) > 0:
		s.emit(tokenName, s.pos+nameLength(rest), true)
	default:
		s.hasChildren[element] = rest[0] == '>'
		s.emit(tokenPunct, s.pos+1, false)
	}
}

// beyondJavaScript finds the first token that can only start a JSX element or a decorator.
func (ts *tokens) beyondJavaScript() (at int, found bool) {
	for i, t := range ts.list {
		if t.kind == tokenPunct && (ts.src[t.start] == '@' || ts.text(i) == "<" && !ts.at(i-1).endsValue && ts.at(i-1).kind != tokenClose) {
			return i, true
		}
	}
	return 0, false
}
