package presets

import (
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/words"
)

func TestEveryLanguageHasEveryPreset(t *testing.T) {
	course := All()
	for _, language := range slices.DeleteFunc(words.Languages(), func(tag string) bool { return tag == "en" }) {
		text, chapters := translationTo(language), map[string]bool{}
		for _, p := range course {
			own := text.section(p.Name)
			if own["title"] == "" || own["question"] == "" || own["lesson"] == "" || text.section("chapters")[p.Chapter] == "" {
				t.Errorf("%s.txt lacks the title, question, lesson or chapter of %s", language, p.Name)
			}
			chapters[p.Chapter] = true
		}
		if strings.Count(string(text), "\n[") != len(course)+1 || len(text.section("chapters")) != len(chapters) {
			t.Errorf("%s.txt has a preset or a chapter that the course lacks", language)
		}
	}
}

func TestATranslationChangesOnlyTheProse(t *testing.T) {
	english, _ := Find("call-stack")
	got := translationTo("zh").of(english)
	if got.Chapter != "调用栈" || got.Question != "哪个函数最先结束？" || got.Source != english.Source || got.Name != english.Name {
		t.Errorf("got %+v", got)
	}
}
