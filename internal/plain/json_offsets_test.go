package plain_test

import (
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/plain"
)

func TestJSONEscapesAControlAtAnyOffset(t *testing.T) {
	for control, escape := range map[string]string{"\x7f": `\u007f`, "\u009b": `\u009b`, "\u202e": `\u202e`} {
		for n := range 20 {
			var out strings.Builder
			text := strings.Repeat("~", n)
			if err := plain.NewJSONEncoder(&out).Encode(text + control + text + "é" + control); err != nil {
				t.Fatal(err)
			}
			if want := `"` + text + escape + text + "é" + escape + "\"\n"; out.String() != want {
				t.Errorf("got %q, want %q", out.String(), want)
			}
			if got, want := string(plain.AppendJSON([]byte("["), text+control)), `["`+text+escape+`"`; got != want {
				t.Errorf("appended %q, want %q", got, want)
			}
		}
	}
}
