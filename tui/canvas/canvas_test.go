package canvas

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

func TestTextIsClippedAndInert(t *testing.T) {
	for text, want := range map[string]string{
		"12345678":                 "12345678|",
		"123456789":                "1234567…|",
		"世界世界世":                    "世界世 …|",
		"a世界世界":                    "a世界世…|",
		"\ta\tb":                   "    a  …|",
		"\x1b]0;x\a":               "␛]0;x␇  |",
		"e\u0301\u200b\u202e\xff🎉": "e\u0301·��🎉  |",
		strings.Repeat("x", 1<<20): "xxxxxxx…|",
	} {
		var c Canvas
		screen := c.Reset(9, 1)
		screen.Set(8, 0, '|', Style{})
		screen.Sub(0, 0, 8, 1).Text(0, 0, text, Style{})
		if got := c.Render(&Palette{}); got != want {
			t.Errorf("%.20q is drawn as %q, want %q", text, got, want)
		}
	}
}

func TestRowsKeepTheirWidthWhateverIsDrawn(t *testing.T) {
	pieces := []string{"a", "世", "👩‍💻", "❤️", "\u0301", "\x1b[2J", "\x9b", "\u009b", "\t", "\r\n", "\xe4"}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 2000 {
		c := Canvas{Method: ansi.Method(round % 2)}
		screen := c.Reset(12, 1)
		for range 3 {
			var text string
			for range random.IntN(8) {
				text += pieces[random.IntN(len(pieces))]
			}
			screen.Sub(random.IntN(12), 0, random.IntN(12), 1).Text(0, 0, text, Style{})
		}
		screen.Set(11, 0, '|', Style{})
		if got := c.Render(&Palette{}); c.Method.StringWidth(got) != 12 || strings.ContainsFunc(got, unicode.IsControl) {
			t.Fatalf("round %d: %q is %d wide", round, got, c.Method.StringWidth(got))
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"one two three abcdefghij": "one two|three|abcdefgh|ij",
		"先执行 nextTick 回调":          "先执行|nextTick|回调",
		"a 先执行微任务":                 "a 先执行|微任务",
		"清空队列。然后":                  "清空队|列。然后",
		"它输出“完成”。好":                "它输出|“完成”。|好",
		"第三行（定时器）":                 "第三行|（定时|器）",
		"来自 #12，然后":                "来自|#12，然|后",
	} {
		var c Canvas
		if got := strings.Join(c.Reset(8, 1).Wrap(text), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
