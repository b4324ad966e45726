package model

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// shortestSecret is the length below which a value cannot be told from the text around it.
const shortestSecret = 4

// A secret is a spelling of a variable's value, and what a trace says in its place.
type secret struct{ value, standIn string }

// Conceal keeps the values of variables, each NAME=VALUE, out of all that evtui itself says in the
// trace, where they become $NAME. What the program prints stays as it is.
func (r Recorder) Conceal(variables []string) {
	for _, pair := range variables {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= shortestSecret {
			escaped := url.QueryEscape(value)
			for _, spelling := range []string{
				value, strings.ToLower(value), escaped, strings.ReplaceAll(escaped, "+", "%20"), strings.ReplaceAll(value, " ", "%20"),
			} {
				r.t.secrets = append(r.t.secrets, secret{spelling, "$" + name})
			}
		}
	}
	slices.SortStableFunc(r.t.secrets, func(a, b secret) int { return cmp.Compare(len(b.value), len(a.value)) })
}

// concealText leaves a value that is written in the source, which the trace holds anyway.
func (r Recorder) concealText(text string) string {
	for _, s := range r.t.secrets {
		if strings.Contains(text, s.value) && !r.isWritten(s.value) && text != NameAwait && text != TagModule {
			text = strings.ReplaceAll(text, s.value, s.standIn)
		}
	}
	return text
}

func (r Recorder) isWritten(text string) bool {
	for _, file := range r.t.files {
		if strings.Contains(file.Text, text) {
			return true
		}
	}
	return false
}

func (r Recorder) conceal(f Fact) Fact {
	if r.t.secrets == nil {
		return f
	}
	f.Args = slices.Clone(f.Args)
	for i, arg := range f.Args {
		switch arg := arg.(type) {
		case Text:
			f.Args[i] = Text(r.concealText(string(arg)))
		case Number:
			if digits := strconv.FormatInt(int64(arg), 10); r.concealText(digits) != digits {
				f.Args[i] = Text(r.concealText(digits))
			}
		case Fact:
			f.Args[i] = r.conceal(arg)
		}
	}
	return f
}
