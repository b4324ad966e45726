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

func TestChineseHasAGapBesideLatinAndNumbers(t *testing.T) {
	if err := Use("zh"); err != nil {
		t.Fatal(err)
	}
	defer inUse.Store(nil)
	for want, arg := range map[string]model.Arg{
		"db.js 第 3 行":          model.Place{Line: 3, File: "db.js"},
		"加载()":                 fact("step.function", S("加载")),
		"主脚本、#2 和 nextTick 队列": List(model.MainScript, model.Mark(2), model.Ticks),
		"“甲”和微任务队列":            List(Quote("甲"), model.Microtasks),
		"exit 监听器和端口关闭":        List(model.Term("exit listener"), model.Term("port close")),
	} {
		got := Tell(arg, nil)
		if got.Text != want || len(got.Marks) > 0 && got.Text[got.Marks[0].Start:got.Marks[0].End] != "#2" {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

// argumentsOf gives a bit for each argument that any form of a message shows.
func argumentsOf(c *catalogue, id string) (bits int) {
	area, _, _ := strings.Cut(id, ".")
	for _, f := range formsOf(c.read(c.folder+"/"+area+".txt"), id) {
		for pattern := f.pattern; pattern != ""; {
			var s slot
			_, s, pattern = nextSlot(pattern)
			bits |= 1 << s.number >> 1
		}
	}
	return bits
}

func TestNoLanguageDropsAnArgumentOrHasAMessageToSpare(t *testing.T) {
	original, ids := newCatalogue(files, english), messagesOf(t, english)
	for _, language := range Languages() {
		c := newCatalogue(files, language)
		for id := range messagesOf(t, language) {
			if _, known := ids[id]; !known {
				t.Errorf("%s: English has no %s", language, id)
			} else if want := argumentsOf(original, id); argumentsOf(c, id)&want != want {
				t.Errorf("%s: %s leaves out an argument", language, id)
			}
		}
	}
}
