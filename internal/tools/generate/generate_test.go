package generate

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestPuzzlesAreShortWithDistinctLines(t *testing.T) {
	printed := regexp.MustCompile(`console\.log\('(.+?)'\)`)
	puzzles := map[string]bool{}
	for seed := range uint64(1000) {
		nodeAPIs := seed%2 == 0
		puzzle := Puzzle(seed, nodeAPIs)
		puzzles[puzzle] = true
		labels := printed.FindAllString(puzzle, -1)
		slices.Sort(labels)
		switch {
		case puzzle != Puzzle(seed, nodeAPIs):
			t.Fatalf("seed %d gives two puzzles", seed)
		case len(labels) < 6 || len(labels) > 8 || strings.Count(puzzle, "\n") > 18:
			t.Fatalf("seed %d has the wrong length:\n%s", seed, puzzle)
		case len(labels) != len(slices.Compact(labels)):
			t.Fatalf("seed %d prints a line twice:\n%s", seed, puzzle)
		case (strings.Contains(puzzle, "process.") || strings.Contains(puzzle, "setImmediate")) != nodeAPIs:
			t.Fatalf("seed %d, nodeAPIs %v:\n%s", seed, nodeAPIs, puzzle)
		}
	}
	if len(puzzles) < 700 {
		t.Errorf("1000 seeds gave only %d different puzzles", len(puzzles))
	}
}
