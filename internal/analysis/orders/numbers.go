package orders

import "github.com/evtui/evtui/scheduler"

// ReadsClock reports whether numbers in a program's output may be clock readings.
func ReadsClock(p *scheduler.Program) bool {
	return p.Uses().Any("Date", "performance", "process.hrtime", "process.uptime", "console.time",
		"requestAnimationFrame", "requestIdleCallback")
}

// SameButForNumbers reports whether two orders differ only in ways that clock readings could explain.
func (o Order) SameButForNumbers(other Order) bool {
	return o.End.Code == other.End.Code && withoutNumbers(o.Stdout) == withoutNumbers(other.Stdout) &&
		!reordered(o.Stdout, other.Stdout)
}

// withoutNumbers blanks the numbers in output, which leaves what no clock reading can change.
func withoutNumbers(lines []string) string {
	var masked []byte
	for _, line := range lines {
		inNumber := false
		for _, c := range []byte(line) {
			digit := '0' <= c && c <= '9' || c == '.' && inNumber
			if !digit {
				masked = append(masked, c)
			} else if !inNumber {
				masked = append(masked, '0')
			}
			inNumber = digit
		}
		masked = append(masked, '\n')
	}
	return string(masked)
}

// reordered reports whether two lines have swapped places, which no clock reading explains.
func reordered(a, b []string) bool {
	placeInA := map[string]int{}
	for i := range a {
		if a[i] != b[i] {
			placeInA[a[i]] = i
		}
	}
	last := -1
	for i := range b {
		if place, moved := placeInA[b[i]]; moved && a[i] != b[i] {
			if place < last {
				return true
			}
			last = place
		}
	}
	return false
}
