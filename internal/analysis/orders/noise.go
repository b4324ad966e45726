package orders

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// manyValues is how many more values than it has lines a place in the output can take before they
// count as random values, and not as the names of a few things.
const manyValues = 16

// A numbered line is one whose numbers have been set apart from its wording.
type numbered struct {
	wording string
	numbers []string
}

// numberPattern takes the padding of a number with it.
var numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` *-?\d+(\.\d+)?(e-?\d+)? *`) })

func setApart(lines []string) []numbered {
	all := make([]numbered, len(lines))
	for i, line := range lines {
		if all[i].wording = line; strings.ContainsAny(line, "0123456789") {
			all[i].wording = numberPattern().ReplaceAllStringFunc(line, func(number string) string {
				all[i].numbers = append(all[i].numbers, strings.TrimSpace(number))
				return "0"
			})
		}
	}
	return all
}

func sameWording(a, b []numbered) bool {
	return slices.EqualFunc(a, b, func(x, y numbered) bool { return x.wording == y.wording })
}

// A slot is the nth number of the lines that have one wording.
type slot struct {
	wording string
	nth     int
}

// noise learns, from runs with other draws, which parts of the output are random values.
type noise struct {
	slots map[slot]*slotValues
	runs  int
	// inWords is set if there are random values other than numbers.
	inWords bool
}

type slotValues struct {
	runsWith map[string]int // for each value, how many runs in a row have printed it, from the first
	lines    int            // the most that one run printed
	random   bool
}

// learn takes in the output of a run. earlier is that of another with the same callbacks and wording, if there is one.
func (n *noise) learn(output, earlier []numbered) {
	lines := map[slot]int{}
	for i, line := range output {
		for nth, number := range line.numbers {
			at := slot{line.wording, nth}
			values := n.slots[at]
			if values == nil && n.inWords {
				continue // there may be no end to the wordings
			}
			if values == nil {
				values = &slotValues{runsWith: map[string]int{}}
				n.slots[at] = values
			}
			lines[at]++
			values.lines = max(values.lines, lines[at])
			if runs, known := values.runsWith[number]; known || !values.random || n.runs == 0 {
				if runs == n.runs {
					runs++
				}
				values.runsWith[number] = runs
			}
			values.random = values.random || len(values.runsWith) > values.lines+manyValues ||
				earlier != nil && earlier[i].numbers[nth] != number
		}
	}
	n.runs++
}

// without blanks the random numbers in output. A number that every run printed stays.
func (n *noise) without(lines []string) []string {
	if len(n.slots) == 0 {
		return lines
	}
	quiet := make([]string, len(lines))
	for i, line := range setApart(lines) {
		for nth, number := range line.numbers {
			if values := n.slots[slot{line.wording, nth}]; values != nil && values.random && values.runsWith[number] < n.runs {
				line.numbers[nth] = ""
			}
		}
		quiet[i] = line.wording + "\x00" + strings.Join(line.numbers, " ")
	}
	return quiet
}
