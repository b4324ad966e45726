package orders

import (
	"fmt"
	"testing"

	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

func TestLongWorkRacesWithATimerThatIsClose(t *testing.T) {
	const code = `setTimeout(() => console.log('early'), %d)
		for (let i = 0; i < 8e7; i++); // about 40 ms
		setTimeout(() => console.log('late'), 1)`
	for _, runtime := range []string{"node", "browser"} {
		for delay, want := range map[int]int{10: 1, 30: 2, 60: 2, 150: 1} {
			program, _ := source.FromBytes("a.js", fmt.Appendf(nil, code, delay))
			found := outputs(mustSearch(t, scheduler.Input{Program: program, Runtime: runtime}, Budget{}))
			if len(found) != want {
				t.Errorf("%s, %d ms: %q", runtime, delay, found)
			}
		}
	}
}
