package presets

import (
	"cmp"
	"strings"
)

// translation is the text of a language's file. It is empty for English.
type translation string

func translationTo(language string) translation {
	text, _ := files.ReadFile(language + ".txt")
	return translation(text)
}

// section gives the "key: value" lines under a [name].
func (t translation) section(name string) map[string]string {
	_, rest, _ := strings.Cut(string(t), "\n["+name+"]\n")
	lines, _, _ := strings.Cut(rest, "\n\n")
	fields := map[string]string{}
	for line := range strings.SplitSeq(strings.ReplaceAll(lines, "\n  ", " "), "\n") {
		key, value, _ := strings.Cut(line, ": ")
		fields[key] = value
	}
	return fields
}

// of translates a preset. What the language lacks stays in English.
func (t translation) of(p Preset) Preset {
	if t == "" {
		return p
	}
	own := t.section(p.Name)
	p.Chapter = cmp.Or(t.section("chapters")[p.Chapter], p.Chapter)
	p.Title, p.Question, p.Lesson = cmp.Or(own["title"], p.Title), cmp.Or(own["question"], p.Question), cmp.Or(own["lesson"], p.Lesson)
	return p
}
