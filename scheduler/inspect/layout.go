package inspect

import (
	"slices"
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
	sharesLine := p.Compact > 0 && isInnermost && len(lines) == len(entries) && !anyBreaks(entries) &&
		fitsIn(p.BreakLength-p.indent-spareWidth-length(o.open+o.base), separator, o, entries)
	if sharesLine || p.passive() {
		return head + " " + strings.Join(entries, separator) + " " + o.close
	}
	return head + margin + "  " + strings.Join(lines, ","+margin+"  ") + margin + o.close
}

func anyBreaks(entries []string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool { return strings.Contains(entry, "\n") })
}

// fitsIn reports whether an object's entries, with a gap after each, take no more than some columns.
// Their text counts for at least a column an entry.
func fitsIn(columns int, gap string, o outline, entries []string) bool {
	text := 0
	for _, entry := range entries {
		text += length(unstyled(entry))
	}
	return max(text, len(entries))+len(gap)*len(entries) <= columns && !strings.Contains(o.base, "\n")
}

// pack is the older layout, in which brackets share a line with the first and the last entry.
func (p *printer) pack(o outline, entries []string, margin string) string {
	head := strings.TrimSuffix(o.open+" "+o.base, " ")
	if fitsIn(p.BreakLength, ",", o, entries) {
		return head + " " + strings.Join(entries, ", ") + " " + o.close
	}
	gap := margin + "  "
	if len(head) == 1 {
		gap = " "
	}
	return head + gap + strings.Join(entries, ","+margin+"  ") + " " + o.close
}
