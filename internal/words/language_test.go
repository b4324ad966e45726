package words

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/model"
)

func TestTheLocaleChoosesTheLanguage(t *testing.T) {
	for _, c := range []struct{ variables, system, want string }{
		{"", "", ""},
		{"LANG=zh_CN.UTF-8", "", "zh"},
		{"LANG=zh_TW.utf8", "", "zh"},
		{"LANG=zh", "en-US", "zh"},
		{"LANG=zh_CN.GBK", "", ""},
		{"LANG=fr_FR.UTF-8", "zh-CN", ""},
		{"LANG=zha", "", ""},
		{"LANG=en_US.UTF-8 LC_MESSAGES=zh_CN.UTF-8", "", "zh"},
		{"LANG=zh_CN.UTF-8 LC_MESSAGES=zh_CN.UTF-8 LC_ALL=en_GB.UTF-8", "", "en"},
		{"LANG=en_US.UTF-8 LANGUAGE=fr:zh_CN:en", "", "zh"},
		{"LANG=zh_CN.UTF-8 LANGUAGE=en:zh", "", "en"},
		{"LANG=zh_CN.UTF-8 LANGUAGE=zh LC_ALL=C", "zh-CN", ""},
		{"LANGUAGE=zh_CN", "", "zh"},
		{"", "fr-FR zh-Hans-CN en-US", "zh"},
	} {
		variables, got := map[string]string{}, ""
		for pair := range strings.FieldsSeq(c.variables) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name] = value
		}
		for _, name := range preferred(func(name string) string { return variables[name] }, func() []string { return strings.Fields(c.system) }) {
			if got == "" {
				got, _ = nearest(name, []string{"en", "zh"})
			}
		}
		if got != c.want {
			t.Errorf("%q on a system in %q gives %q, want %q", c.variables, c.system, got, c.want)
		}
	}
}

func TestARegionalLanguageGoesBeforeItsParent(t *testing.T) {
	for name, want := range map[string]string{"zh_TW.UTF-8": "zh-TW", "ZH-tw": "zh-TW", "zh-CN": "zh", ".": "", "": ""} {
		if got, _ := nearest(name, []string{"en", "zh", "zh-TW"}); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestEnglishPutsNoGapBesideTheUsersChinese(t *testing.T) {
	if got := Of(model.NewFact("text.milliseconds", S("五"))) + Of(model.NewFact("text.comma", S("甲"), S("b"))); got != "五 ms甲, b" {
		t.Errorf("got %q", got)
	}
}
