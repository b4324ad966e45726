package conformance

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
)

const generatedFile = "generated.js"

type generatedProgram struct {
	seed     uint64
	source   string
	recorded []outcome
}

func TestRaceFreePrograms(t *testing.T) {
	for _, runtime := range []string{"node", "node10"} {
		t.Run(runtime, func(t *testing.T) {
			t.Parallel()
			checkRaceFree(t, runtime, raceFreeSuite(runtime).load(t))
		})
	}
}

func TestRacingPrograms(t *testing.T) {
	t.Parallel()
	checkRacing(t, "node", generatedSuite{"racing.node", generate.Racing}.load(t))
}

// checkRaceFree shows the shortest program that differs in full, and only the seeds of the rest.
func checkRaceFree(t *testing.T, runtime string, programs []generatedProgram) {
	var seeds []uint64
	var shortest string
	for _, p := range programs {
		if err := judgeRun(run(t, p.program(), runtime), p.recorded); err != nil {
			seeds = append(seeds, p.seed)
			if report := fmt.Sprintf("seed %d:\n%s%v", p.seed, p.source, err); shortest == "" || len(report) < len(shortest) {
				shortest = report
			}
		}
	}
	t.Logf("%d of %d programs match", len(programs)-len(seeds), len(programs))
	if len(seeds) > 0 {
		t.Errorf("these seeds differ: %v\n%s", seeds, shortest)
	}
}

// checkRacing allows 1% of the runs to be unlisted: a stalled process can do what no slip budget covers.
func checkRacing(t *testing.T, runtime string, programs []generatedProgram) {
	var runs, unlisted int
	for _, p := range programs {
		listed := listOrders(t, p.program(), runtime, shortSearch)
		for _, o := range p.recorded {
			runs += o.Count
			if !o.in(listed) {
				unlisted += o.Count
				t.Logf("seed %d: not listed, but seen %d times: %v", p.seed, o.Count, o)
			}
		}
	}
	t.Logf("%d of %d runs are listed", runs-unlisted, runs)
	if unlisted*100 > runs {
		t.Error("want at least 99%")
	}
}

func (p generatedProgram) program() program { return program{file: generatedFile, source: p.source} }

// A generatedSuite is a generator and the name of its recording.
type generatedSuite struct {
	name     string
	generate func(seed uint64) string
}

func raceFreeSuite(runtime string) generatedSuite {
	return generatedSuite{"race-free." + runtime, func(seed uint64) string {
		return generate.RaceFree(seed, runtime == "node10")
	}}
}

// A recording has the version of Node on its first line, then one outcome a line:
// the seed, the program's checksum, the count of runs, and the lines printed.
const outcomeFormat = "%d %08x %d %q\n"

func (s generatedSuite) path() string { return filepath.Join(testdata, "generated", s.name+".txt") }

func checksum(source string) uint32 { return crc32.ChecksumIEEE([]byte(source)) }

func (s generatedSuite) save(t *testing.T, programs []generatedProgram) {
	text := []byte(node(t, "--version"))
	for _, p := range programs {
		for _, o := range p.recorded {
			text = fmt.Appendf(text, outcomeFormat, p.seed, checksum(p.source), o.Count, strings.Join(o.Stdout, "|"))
		}
	}
	if err := os.WriteFile(s.path(), text, 0o644); err != nil {
		t.Fatal(err)
	}
}

func (s generatedSuite) load(t *testing.T) []generatedProgram {
	var programs []generatedProgram
	for _, line := range linesOf(readFile(t, s.path()))[1:] {
		var seed uint64
		var sum uint32
		var count int
		var printed string
		if _, err := fmt.Sscanf(line+"\n", outcomeFormat, &seed, &sum, &count, &printed); err != nil {
			t.Fatalf("%s: %v in %q", s.path(), err, line)
		}
		if len(programs) == 0 || programs[len(programs)-1].seed != seed {
			programs = append(programs, generatedProgram{seed: seed, source: s.generate(seed)})
		}
		p := &programs[len(programs)-1]
		if sum != checksum(p.source) {
			t.Fatalf("seed %d no longer gives the recorded program: record %s again", seed, s.path())
		}
		p.recorded = append(p.recorded, outcome{Count: count, Stdout: strings.Split(printed, "|")})
	}
	return programs
}
