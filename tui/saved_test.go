package tui

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/saved"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

func savedFile(t testing.TB, in scheduler.Input) *bytes.Buffer {
	var file bytes.Buffer
	if err := saved.Write(&file, tracetest.Trace(t, in), ""); err != nil {
		t.Fatal(err)
	}
	return &file
}

func showTrace(t testing.TB, width, height int, trace *model.Trace) *session {
	main := trace.File(0)
	return start(t, width, height, Options{
		Input: scheduler.Input{Program: source.FromText(main.Name, main.Text)}, Runtimes: []string{trace.Runtime.Name}, Trace: trace,
	})
}

func showSaved(t testing.TB, in scheduler.Input) *session {
	trace, err := saved.Read("a.evtui", savedFile(t, in))
	if err != nil {
		t.Fatal(err)
	}
	return showTrace(t, 100, 30, trace)
}

func TestASavedTraceLooksAsItsRunDid(t *testing.T) {
	// Only a run can count other orders, and offers the keys that need one.
	orders := regexp.MustCompile(`( · order \d+ of \d+\+?)? +step `)
	body := func(s *session) string {
		rows := strings.Split(orders.ReplaceAllString(s.text(), " step "), "\n")
		return strings.Join(rows[1:len(rows)-1], "\n")
	}
	for _, in := range []scheduler.Input{
		tracetest.Input(t, "node10", "two-timers"), tracetest.Input(t, "browser", "animation-frames"),
		tracetest.Open(t, "node", "../internal/saved/testdata/sample/main.js"),
	} {
		live, opened := start(t, 100, 30, Options{Input: in, Runtimes: []string{in.Runtime}}).press("end home"), showSaved(t, in).press("end home")
		for range min(opened.app.stage.Run().Trace.Len(), 60) {
			if got, want := body(opened), body(live); got != want {
				t.Fatalf("the saved trace shows\n%s\nand the run\n%s", got, want)
			}
			live.press("right")
			opened.press("right")
		}
	}
}

func TestASavedTraceSaysWhatNeedsARun(t *testing.T) {
	s := showSaved(t, tracetest.Input(t, "node10", "two-timers"))
	for _, key := range []string{"e", "o", "r", "v"} {
		s.press("right").lack(words.Say("notice.saved-trace")).press(key).want(words.Say("notice.saved-trace"))
	}
	s.press("end").wantConsole(0, "timer1 timer2 promise1 promise2")
}

// FuzzSavedTrace changes the records of sound files, and shows whatever loads in every pane.
func FuzzSavedTrace(f *testing.F) {
	for _, run := range [][2]string{{"node10", "two-timers"}, {"browser", "real-click"}, {"node", "await-splits"}, {"node", "let 1"}} {
		file := savedFile(f, tracetest.Input(f, run[0], run[1]))
		file.Next(len(model.Signature) + 1)
		unpacker, err := gzip.NewReader(file)
		if err != nil {
			f.Fatal(err)
		}
		records, _ := io.ReadAll(unpacker)
		f.Add(records, false)
		f.Add(records, true)
	}
	f.Fuzz(func(t *testing.T, records []byte, wide bool) {
		trace, err := saved.Read("a.evtui", bytes.NewReader(tracetest.Packed(records)))
		if err != nil {
			return
		}
		s := showTrace(t, 60, 20, trace)
		if wide {
			s.resize(130, 40).press("t")
		}
		for range min(trace.Len(), 20) {
			s.press("right")
		}
		s.press("end left w esc tab down enter esc tab down enter esc tab down enter esc home")
	})
}
