package words

import (
	"strings"
	"unicode"

	"github.com/evtui/evtui/internal/plain"
	"github.com/evtui/evtui/model"
)

const (
	gistLength = 40   // runes
	gistSearch = 1000 // bytes of code looked at
)

// gistOf gives a few words of some code: its first statement, on one line, with no comments and no
// "console.". An ellipsis stands for the rest.
func gistOf(code string) string {
	for _, wrapper := range []string{"return ", "void "} {
		code = strings.TrimPrefix(code, wrapper)
	}
	statement, rest := firstStatement(code[:min(len(code), gistSearch)])
	if strings.Trim(rest, "; \t\r\n") != "" {
		statement += "…"
	}
	return plain.Line(statement, gistLength)
}

// firstStatement cuts code at its first semicolon or line break outside brackets and strings, and
// tidies what comes before. A regular expression may fool it, which only costs a few words.
func firstStatement(code string) (statement, rest string) {
	var out []byte
	depth, last := 0, byte(' ')
	for rest = code; rest != ""; {
		c, size := rest[0], 1
		switch {
		case c == '\'' || c == '"' || c == '`':
			size = quotedLength(rest)
			out = append(out, rest[:size]...)
		case strings.HasPrefix(rest, "//"):
			size = strings.IndexByte(rest+"\n", '\n')
		case strings.HasPrefix(rest, "/*"):
			size = min(len(rest), strings.Index(rest+"*/", "*/")+len("*/"))
		case strings.HasPrefix(rest, "console.") && last != '.' && !unicode.IsLetter(rune(last)):
			size = len("console.")
		case depth == 0 && (c == ';' || c == '\n' && !strings.HasPrefix(strings.TrimSpace(rest), ".")):
			return strings.TrimSpace(string(out)), rest
		case c <= ' ':
			if last != ' ' && last != '(' && last != '[' {
				out = append(out, ' ')
			}
		default:
			depth += strings.Count("([{", rest[:1]) - strings.Count(")]}", rest[:1])
			if last == ' ' && len(out) > 0 && (c == ')' || c == ']' || c == '.' && !strings.HasPrefix(rest, "...")) {
				out = out[:len(out)-1]
			}
			out = append(out, c)
		}
		if rest = rest[size:]; len(out) > 0 {
			last = out[len(out)-1]
		}
	}
	return strings.TrimSpace(string(out)), ""
}

func quotedLength(code string) int {
	for i := 1; i < len(code); i++ {
		switch code[i] {
		case '\\':
			i++
		case code[0]:
			return i + 1
		}
	}
	return len(code)
}

// Gist says what a task is in a few words: its function's name, or else the start of its code.
func Gist(t *model.Trace, task model.Label) string { return Of(gist(t, task)) }

func gist(t *model.Trace, task model.Label) model.Arg {
	switch {
	case task.Skipped && task.Code.Line == 0 && task.Callback == "":
		return fact("task.gist.relay")
	case task.Skipped:
		task.Skipped = false
		return fact("task.gist.skipped", gist(t, task))
	case isHidden(task):
		return fact("task.gist." + hiddenJob(task))
	case task.Library != "" && task.OnlyDefers():
		return fact("task.gist.library", S(task.Library))
	case task.Library != "": // its own names say nothing to the program's author
		return origin(task)
	case task.Name == model.NameMessage && strings.IndexAny(task.Callback, `{['"`) != 0 && task.Callback != "": // a bare 2 says too little
		return fact("thread.gist.message", clip(task.Callback, gistLength))
	case task.Callback != "" && task.Name == model.NameOutput:
		return fact("thread.gist.output", Quote(task.Callback))
	case task.Callback != "":
		return clip(task.Callback, gistLength)
	case task.Tag == model.TagModule:
		return fact("task.frame.script")
	case task.Name == model.NameAwait:
		return fact("task.gist.async")
	case task.Code.Line != 0:
		return S(gistOf(t.Excerpt(task.Code)))
	}
	return origin(task)
}
