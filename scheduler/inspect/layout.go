package inspect

import (
	"strings"
)

const (
	mostUngrouped = 6  // entries of a list that are not yet set in columns
	spareWidth    = 10 // columns that a line of entries leaves for what stands around it
)

// arrange puts an object's entries between its brackets: on one line if they fit, and else on several.
func (p *printer) arrange(o outline, entries []string, depth int) string {
	margin := "\n" + strings.Repeat(" ", p.indent)
	if p.Compact == packed {
		return p.pack(o, entries, margin)
	}
	head := o.open
	if o.base != "" {
		head = o.base + " " + o.open
	}
	lines := entries
	if p.Compact > 0 && o.isList && len(entries) > mostUngrouped && !p.passive() {
		lines = p.inColumns(entries, *o.numbers >= len(entries))
	}
	isInnermost := p.lastOpened-depth < p.Compact
	used := len(entries) + p.indent + length(o.open) + length(o.base) + spareWidth
	if p.passive() || p.Compact > 0 && isInnermost && len(lines) == len(entries) && p.fits(o, entries, used) {
		if line := strings.Join(entries, ", "); p.passive() || !strings.Contains(line, "\n") {
			return head + " " + line + " " + o.close
		}
	}
	return head + margin + "  " + strings.Join(lines, ","+margin+"  ") + margin + o.close
}

// fits reports whether the entries and their commas fit in a line of which some is used.
func (p *printer) fits(o outline, entries []string, used int) bool {
	used += len(entries)
	if used+len(entries) > p.BreakLength {
		return false
	}
	for _, entry := range entries {
		if used += length(unstyled(entry)); used > p.BreakLength {
			return false
		}
	}
	return !strings.Contains(o.base, "\n")
}

// pack is the older layout, in which brackets share a line with the first and the last entry.
func (p *printer) pack(o outline, entries []string, margin string) string {
	head := strings.TrimSuffix(o.open+" "+o.base, " ")
	if p.fits(o, entries, 0) {
		return head + " " + strings.Join(entries, ", ") + " " + o.close
	}
	gap := margin + "  "
	if len(head) == 1 {
		gap = " "
	}
	return head + gap + strings.Join(entries, ","+margin+"  ") + " " + o.close
}
