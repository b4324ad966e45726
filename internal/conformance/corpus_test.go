package conformance

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/presets"
)

const testdata = "../../testdata"

// A recordedProgram is a program under testdata, or a preset, and what real runtimes did with it.
type recordedProgram struct {
	program
	name      string // its path under testdata
	races     bool   // it may have orders that no recorded run showed
	recording map[string]struct{ Outcomes []outcome }
}

func TestRun(t *testing.T) {
	checkCorpus(t, "run", func(t *testing.T, p recordedProgram, runtime string) error {
		return judgeRun(run(t, p.program, runtime), p.outcomes(runtime))
	})
}

func TestOrders(t *testing.T) {
	checkCorpus(t, "orders", func(t *testing.T, p recordedProgram, runtime string) error {
		if judgeOrders(listOrders(t, p.program, runtime, shortSearch), p.outcomes(runtime), p.races) == nil {
			return nil
		}
		return judgeOrders(listOrders(t, p.program, runtime, longSearch), p.outcomes(runtime), p.races)
	})
}

// checkCorpus runs one check on each program, for each runtime that it was recorded on. A subtest
// is named RUNTIME/FOLDER/FILE.
func checkCorpus(t *testing.T, check string, judge func(*testing.T, recordedProgram, string) error) {
	corpus, misses := loadCorpus(t), knownMisses(t, check)
	for _, p := range corpus {
		for runtime := range p.recording {
			name := runtime + "/" + p.name
			reason, known := misses[name]
			delete(misses, name)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				switch err := judge(t, p, runtime); {
				case err != nil && !known:
					t.Error(err)
				case err == nil && known:
					t.Errorf("passes, but known-misses.txt says: %s", reason)
				}
			})
		}
	}
	for name := range misses {
		t.Errorf("known-misses.txt lists %s, which has no recording", name)
	}
}

// knownMisses returns the reasons for one check's misses, by "runtime/program".
func knownMisses(t *testing.T, check string) map[string]string {
	reasons := map[string]string{}
	for line := range strings.Lines(readFile(t, filepath.Join(testdata, "known-misses.txt"))) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || strings.HasPrefix(line, "#"):
		case len(fields) < 4:
			t.Fatalf("known-misses.txt wants a runtime, the checks, a program and a reason: %s", line)
		case slices.Contains(strings.Split(fields[1], ","), check):
			reasons[fields[0]+"/"+fields[2]] = strings.Join(fields[3:], " ")
		}
	}
	return reasons
}

func loadCorpus(t *testing.T) []recordedProgram {
	var corpus []recordedProgram
	for _, preset := range presets.All() {
		corpus = append(corpus, recordedPreset(t, preset))
	}
	err := fs.WalkDir(os.DirFS(testdata), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".js", ".mjs", ".html"}, path.Ext(name)) {
			return err
		}
		p := recordedProgram{name: name, races: strings.HasSuffix(path.Dir(name), "races")}
		p.program = program{file: path.Base(name), source: readFile(t, filepath.Join(testdata, name)), marked: true}
		if p.loadRecording(t) {
			corpus = append(corpus, p)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func recordedPreset(t *testing.T, preset presets.Preset) recordedProgram {
	p := recordedProgram{name: "presets/" + preset.File, races: preset.Chapter == "Races"}
	p.program = program{file: preset.File, source: preset.Source}
	p.loadRecording(t)
	return p
}

// loadRecording reports whether the program has a recording.
func (p *recordedProgram) loadRecording(t *testing.T) bool {
	text, err := os.ReadFile(filepath.Join(testdata, strings.TrimSuffix(p.name, path.Ext(p.name))+".json"))
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err := errors.Join(err, json.Unmarshal(text, &p.recording)); err != nil {
		t.Fatalf("the recording of %s: %v", p.name, err)
	}
	return true
}

func (p recordedProgram) outcomes(runtime string) []outcome {
	if runtime == "browser" {
		runtime = "chromium"
	}
	return p.recording[runtime].Outcomes
}

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
