package presets

import "testing"

func TestAHeaderMayBeWrittenAsEditorsDo(t *testing.T) {
	for text, lesson := range map[string]string{
		"/**\n * title: Ticks\n * lesson: They go\n *   first.\n */\nrun()\n":    "They go first.",
		"/*\n * title: Ticks\n *\n * lesson: They go\n *   first.\n */\nrun()\n": "They go first.",
		"/*\ntitle: Ticks\nlesson: They go\n  * first.\n*/\nrun()\n":             "They go * first.",
	} {
		if p, err := parse("a.js", text, nil); err != nil || p.Title != "Ticks" || p.Lesson != lesson || p.Source != "run()\n" {
			t.Errorf("%q gives %+v, %v", text, p, err)
		}
	}
}
