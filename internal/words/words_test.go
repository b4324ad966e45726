package words

import (
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/evtui/evtui/model"
)

func TestArguments(t *testing.T) {
	for want, arg := range map[string]model.Arg{
		"9,999,950":              N(9999950),
		"8080":                   model.Number(8080),
		"1,250 ms":               model.Duration(1250600 * time.Microsecond),
		"line 1200 of db.js":     model.Place{Line: 1200, File: "db.js"},
		"the check queue":        model.Check,
		"#1, poll and “{1}␛[2J”": List(model.Mark(1), model.PhasePoll, Quote("{1}\x1b[2J")),
		"":                       model.Fact{},
	} {
		if got := Of(arg); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyRealMarksAreMentions(t *testing.T) {
	got := Tell(List(Quote("#1"), model.Mark(2), model.MainScript), func(m model.Mark) model.Mark { return m + 10 })
	if got.Text != "“#1”, #12 and the script" || !slices.Equal(got.Marks, []Mention{{10, 13, 12}}) {
		t.Errorf("got %+v with %v", got, got.Marks)
	}
}

func TestALanguageIsAFolder(t *testing.T) {
	defer inUse.Store(current())
	inUse.Store(newCatalogue(fstest.MapFS{
		"en/a.txt": {Data: []byte("a.only = {^1} {^2} {x}\na.word = word\n")},
		"pl/a.txt": {Data: []byte("a.n[=0] = \" nic\"\na.n[one] = {2} plik {1}\na.n[few] = {2} pliki {1}\na.n[other] = {2} plików {1}\n")},
	}, "pl"))
	for n, want := range map[N]string{0: " nic", 1: "1 plik x", 22: "22 pliki x", 25000: "25\u00a0000 plików x"} {
		if got := Say("a.n", S("x"), n); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := Say("a.only", model.NewFact("a.word"), S("mine")); got != "Word mine {x}" {
		t.Errorf("got %q", got)
	}
	if Use("tlh") == nil {
		t.Error("a language with no folder was taken")
	}
}

func BenchmarkFirstSentence(b *testing.B) {
	for b.Loop() {
		inUse.Store(nil)
		Of(List(model.Check, model.PhasePoll, model.Duration(time.Second)))
	}
}

func BenchmarkSay(b *testing.B) {
	for b.Loop() {
		Say("text.and", model.Mark(3), N(4))
	}
}
