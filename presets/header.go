package presets

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evtui/evtui/model"
)

var keys = []string{"title", "chapter", "place", "runtimes", "question", "lesson"}

// parse reads a program and its header, which is a first comment that has any of the keys.
func parse(file, text string, runtimeID func(name string) string) (Preset, error) {
	p := Preset{Name: strings.TrimSuffix(file, path.Ext(file)), File: file, Source: text, Plain: true}
	opening, closing := "/*", "*/"
	if strings.HasPrefix(strings.ToLower(path.Ext(file)), ".htm") {
		opening, closing = "<!--", "-->"
	}
	before, rest, opened := strings.Cut(text, opening)
	header, source, closed := strings.Cut(rest, closing)
	if strings.HasPrefix(strings.TrimSpace(header), "*") { // editors put a star before each line of such a comment
		header = regexp.MustCompile(`(?m)^[ \t]*\*+`).ReplaceAllString(header, "")
	}
	lines := strings.Split(header, "\n")
	if !opened || strings.TrimSpace(before) != "" || !slices.ContainsFunc(lines, func(line string) bool {
		key, _, found := cutKey(line)
		return found && slices.Contains(keys, key)
	}) {
		return p, nil
	}
	fault := func(n int, what model.Fact) error {
		return model.NewProblem("course.bad-header", model.Text(file), model.Number(strings.Count(before, "\n")+n+1), what)
	}
	if !closed {
		return p, fault(0, model.NewFact("course.unclosed", model.Text(closing)))
	}
	if last, code, _ := strings.Cut(source, "\n"); strings.TrimSpace(last) == "" {
		source = code
	}
	p.Source, p.Plain = source, false
	var seen []string
	for n := 0; n < len(lines); n++ {
		first := n
		key, value, found := cutKey(lines[n])
		for ; found && n+1 < len(lines) && (indent(lines[n+1]) > indent(lines[first]) || strings.TrimSpace(lines[n+1]) == ""); n++ {
			value = strings.TrimSpace(value + " " + strings.TrimSpace(lines[n+1]))
		}
		var what model.Fact
		switch {
		case strings.TrimSpace(lines[first]) == "":
		case !found || !slices.Contains(keys, key):
			what = model.NewFact("course.no-key", model.Text(strings.Join(keys, ", ")))
		case slices.Contains(seen, key):
			what = model.NewFact("course.repeated", model.Text(key))
		default:
			seen, what = append(seen, key), p.set(key, value, runtimeID)
		}
		if !what.IsZero() {
			return p, fault(first, what)
		}
	}
	return p, nil
}

func cutKey(line string) (key, value string, found bool) {
	key, value, found = strings.Cut(line, ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value), found
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// set fills in one field, or says what is wrong with the value.
func (p *Preset) set(key, value string, runtimeID func(string) string) (fault model.Fact) {
	switch key {
	case "title":
		p.Title = value
	case "chapter":
		p.Chapter = value
	case "question":
		p.Question = value
	case "lesson":
		p.Lesson = value
	case "place":
		chapter, number, hasNumber := strings.Cut(value, ".")
		p.chapterNumber, _ = strconv.Atoi(chapter)
		if p.number, _ = strconv.Atoi(number); p.chapterNumber < 1 || hasNumber && p.number < 1 {
			return model.NewFact("course.bad-place", model.Text(value))
		}
	default:
		if p.Runtimes = strings.Fields(strings.ReplaceAll(value, ",", " ")); len(p.Runtimes) > 2 {
			return model.NewFact("course.many-runtimes")
		}
		for n, name := range p.Runtimes {
			if p.Runtimes[n] = runtimeID(name); p.Runtimes[n] == "" {
				return model.NewFact("course.bad-runtime", model.Text(name))
			}
		}
	}
	return fault
}

// byPlace puts those with no place last.
func byPlace(a, b Preset) int {
	return cmp.Or(cmp.Compare(uint(a.chapterNumber-1), uint(b.chapterNumber-1)), cmp.Compare(a.number, b.number))
}
