package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type scanner struct {
	tokens
	pos     int
	newline bool
	open    []int // brackets not yet closed

	hasChildren map[int]bool // by JSX element: whether its opening tag has ended. It is nil in a file that can have none.

	noRegexpUntil int // the end of a line on which one has failed to close
}

func scan(src string) *tokens { return scanAs(src, false) }

func scanAs(src string, jsx bool) *tokens {
	s := scanner{tokens: tokens{src: src, list: make([]token, 0, len(src)/4+2)}}
	if jsx {
		s.hasChildren = map[int]bool{}
	}
	for s.skipSpace(); s.pos < len(src); s.skipSpace() {
		switch {
		case jsx && s.inElement():
			s.scanElement()
		case jsx && src[s.pos] == '<' && !s.afterValue() && opensElement(src[s.pos:]):
			s.openBracket(1)
		default:
			s.scanToken()
		}
	}
	for _, i := range s.open {
		s.list[i].partner = int32(len(s.list))
	}
	s.emit(tokenEnd, len(src), false)
	return &s.tokens
}

func (s *scanner) emit(kind tokenKind, end int, endsValue bool) {
	end = min(end, len(s.src))
	s.list = append(s.list, token{
		start: int32(s.pos), end: int32(end), kind: kind, newline: s.newline, endsValue: endsValue,
	})
	s.pos, s.newline = end, false
}

// previous returns the word n tokens back.
func (s *scanner) previous(n int) string {
	if n > len(s.list) {
		return ""
	}
	return s.word(len(s.list) - n)
}

func (s *scanner) afterValue() bool {
	return len(s.list) > 0 && s.list[len(s.list)-1].endsValue
}

const lineBreaks = "\n\r\u2028\u2029"

func (s *scanner) skipSpace() {
	for s.pos < len(s.src) {
		rest := s.src[s.pos:]
		switch r, size := utf8.DecodeRuneInString(rest); {
		case r == ' ' || r == '\t':
			s.pos++
		case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			s.pos, s.newline = s.pos+size, true
		case r == '\v' || r == '\f' || r == '\ufeff' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r):
			s.pos += size
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			s.newline = s.newline || strings.ContainsAny(comment, lineBreaks)
			s.pos = min(s.pos+len(comment)+4, len(s.src))
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "<!--"), s.newline && strings.HasPrefix(rest, "-->"):
			if n := strings.IndexAny(rest, lineBreaks); n >= 0 {
				s.pos += n
			} else {
				s.pos = len(s.src)
			}
		default:
			return
		}
	}
}

func (s *scanner) scanToken() {
	rest := s.src[s.pos:]
	switch r, size := utf8.DecodeRuneInString(rest); {
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		s.emit(tokenNumber, s.pos+numberLength(rest), true)
	case isNamePart(r) || r == '#' || r == '\\':
		s.scanName(size)
	case r == '"' || r == '\'':
		s.emit(tokenString, s.pos+stringLength(rest), true)
	case r == '`':
		s.scanTemplate(s.pos + 1)
	case r == '(' || r == '[' || r == '{':
		s.openBracket(1)
	case r == ')' || r == ']' || r == '}':
		s.closeBracket()
	case r == '/' && !s.afterValue() && s.pos >= s.noRegexpUntil:
		s.scanRegexp(rest)
	case r < ' ' || r > '~':
		s.emit(tokenStray, s.pos+size, false)
	default:
		n := punctLength(rest)
		postfix := (rest[:n] == "++" || rest[:n] == "--") && s.afterValue() && !s.newline
		s.emit(tokenPunct, s.pos+n, postfix)
	}
}

func (s *scanner) scanName(firstSize int) {
	end := s.pos + firstSize + nameLength(s.src[s.pos+firstSize:])
	if before := s.previous(1); before == "." || before == "?." {
		s.emit(tokenProperty, end, true)
		return
	}
	name := s.src[s.pos:end]
	isForOf := name == "of" && s.afterValue() && !s.newline && !declares(s.previous(1))
	s.emit(tokenName, end, !wantsOperand(name) && !isForOf)
}

// scanRegexp takes a slash that nothing on its line closes for a division, as in function () {} / 2.
func (s *scanner) scanRegexp(rest string) {
	length, closed := regexpLength(rest)
	if closed {
		s.emit(tokenRegexp, s.pos+length, true)
	} else {
		s.noRegexpUntil = s.pos + length
	}
}

func (s *scanner) scanTemplate(from int) {
	for i := from; i < len(s.src); i++ {
		switch {
		case s.src[i] == '\\':
			i++
		case s.src[i] == '`':
			s.emit(tokenTemplate, i+1, true)
			return
		case strings.HasPrefix(s.src[i:], "${"):
			s.emit(tokenTemplate, i, false)
			s.openBracket(2)
			return
		}
	}
	s.emit(tokenTemplate, len(s.src), true)
}

func (s *scanner) openBracket(size int) {
	s.open = append(s.open, len(s.list))
	s.emit(tokenOpen, s.pos+size, false)
}

func (s *scanner) closeBracket() {
	if len(s.open) == 0 {
		s.emit(tokenPunct, s.pos+1, true)
		return
	}
	opener, closer := s.open[len(s.open)-1], len(s.list)
	s.open = s.open[:len(s.open)-1]
	s.emit(tokenClose, s.pos+1, s.groupIsValue(opener))
	s.list[opener].partner, s.list[closer].partner = int32(closer), int32(opener)
	if s.word(opener) == "${" {
		s.scanTemplate(s.pos)
	}
}

// groupIsValue tells `(a) / 2` from `if (a) /re/`, and an object from a block.
func (s *scanner) groupIsValue(opener int) bool {
	back := len(s.list) - opener
	before := s.previous(back + 1)
	switch s.word(opener) {
	case "(":
		forAwait := before == "await" && s.previous(back+2) == "for"
		return !forAwait && before != "if" && before != "while" && before != "for" && before != "with"
	case "{":
		switch before {
		case "", ";", "{", "}", ")", ":", "=>", "else", "do":
			return false
		}
		return !s.list[opener-1].endsValue
	}
	return true
}

// wantsOperand reports whether name is a keyword that an expression may follow.
func wantsOperand(name string) bool {
	switch name {
	case "await", "case", "default", "delete", "do", "else", "extends", "in", "instanceof", "new", "return", "throw",
		"typeof", "void", "yield":
		return true
	}
	return false
}

func declares(name string) bool { return name == "var" || name == "let" || name == "const" }
