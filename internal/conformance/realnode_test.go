package conformance

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tools/generate"
)

var (
	nodeBinary   = flag.String("node", "", "the real Node `binary` to compare with")
	nodeRuntime  = flag.String("runtime", "node", "the `name` of evtui's model of that Node")
	programCount = flag.Int("programs", 300, "how many programs to generate")
	record       = flag.Bool("record", false, "save what the real Node prints, and compare nothing")
)

// TestRealNodeRaceFree compares evtui with an installed Node on race-free programs.
func TestRealNodeRaceFree(t *testing.T) {
	const batchSize, runAloneEvery = 250, 50
	suite := raceFreeSuite(*nodeRuntime)
	programs := generateForNode(t, suite)
	for batch := range slices.Chunk(programs, batchSize) {
		for i, got := range runBatch(t, batch) {
			batch[i].recorded = []outcome{got}
			if i%runAloneEvery == 0 && !got.same(runNode(t, batch[i].source)) {
				t.Fatalf("seed %d prints one thing in a batch and another alone", batch[i].seed)
			}
		}
	}
	if *record {
		suite.save(t, programs)
	} else {
		checkRaceFree(t, *nodeRuntime, programs)
	}
}

// TestRealNodeRacing runs each racing program many times on an installed Node,
// and looks for those runs among evtui's orders.
func TestRealNodeRacing(t *testing.T) {
	const runs = 30
	suite := generatedSuite{"racing." + *nodeRuntime, generate.Racing}
	programs := generateForNode(t, suite)
	for range runs { // in rounds, so that a busy moment does not fall on one program
		for i, p := range programs {
			programs[i].recorded = tally(p.recorded, runNode(t, p.source))
		}
	}
	if *record {
		suite.save(t, programs)
	} else {
		checkRacing(t, *nodeRuntime, programs)
	}
}

func generateForNode(t *testing.T, suite generatedSuite) []generatedProgram {
	if *nodeBinary == "" {
		t.Skip("needs -node BINARY")
	}
	programs := make([]generatedProgram, *programCount)
	for i := range programs {
		seed := uint64(i + 1)
		programs[i] = generatedProgram{seed: seed, source: suite.generate(seed)}
	}
	return programs
}

// tally counts one more run, and keeps the commonest outcome first.
func tally(recorded []outcome, run outcome) []outcome {
	if i := slices.IndexFunc(recorded, run.same); i >= 0 {
		recorded[i].Count++
	} else {
		recorded = append(recorded, run)
	}
	slices.SortStableFunc(recorded, func(a, b outcome) int { return cmp.Compare(b.Count, a.Count) })
	return recorded
}

// batchDriver runs each program from an immediate once the one before has left nothing
// to do. Without timers, that orders its callbacks as a process of its own would.
const batchDriver = `const programs = [%s]
process.on('beforeExit', () => {
  if (programs.length > 0) setImmediate(() => {
    process.removeAllListeners('unhandledRejection').removeAllListeners('rejectionHandled')
    console.log(%q)
    programs.shift()()
  })
})`

// runBatch runs race-free programs in one Node process, which is far cheaper than one each.
func runBatch(t *testing.T, programs []generatedProgram) []outcome {
	const separator = "-- next program"
	var functions strings.Builder
	for _, p := range programs {
		fmt.Fprintf(&functions, "function () {\n%s},\n", p.source)
	}
	var outcomes []outcome
	for _, line := range runNode(t, fmt.Sprintf(batchDriver, functions.String(), separator)).Stdout {
		if line == separator {
			outcomes = append(outcomes, outcome{Count: 1})
			continue
		}
		last := &outcomes[len(outcomes)-1]
		last.Stdout = append(last.Stdout, line)
	}
	if len(outcomes) != len(programs) {
		t.Fatalf("a batch of %d programs ran %d", len(programs), len(outcomes))
	}
	return outcomes
}

// runNode runs a generated program, all of which exit with code 0.
func runNode(t *testing.T, source string) outcome {
	file := filepath.Join(t.TempDir(), generatedFile)
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return outcome{Count: 1, Stdout: linesOf(node(t, file))}
}

func node(t *testing.T, argument string) string {
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), *nodeBinary, argument)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("node %s: %v\n%s", argument, err, stderr.String())
	}
	return string(stdout)
}
