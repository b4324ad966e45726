package tui

import (
	"regexp"
	"testing"
)

func TestAMessageCrossesToTheWorkersColumn(t *testing.T) {
	s := launch(t, 80, 24, optionsFor(t, "node", "worker"))
	defer s.app.close()
	for _, want := range []string{
		`▸Main thread +running .* Worker 1 +not started`,
		`(?s)Waiting +#2 Worker .*Waiting +#1 .*\+#3\b.*sends message #3 to Worker 1`,
		`Main thread +asleep +▸Worker 1 +running`,
		`Call stack +Call stack +\+#3 message listener`,
		`Console +\+#5 tea`,
		`▸Main thread .* Worker 1 +ended`,
	} {
		for pattern := regexp.MustCompile(want); !pattern.MatchString(s.text()); s.frame("right") {
			if s.app.stage.AtEnd() {
				t.Fatalf("no later step shows %s\n%s", want, s.text())
			}
		}
	}
}
