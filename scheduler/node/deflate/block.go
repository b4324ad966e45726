package deflate

import (
	"math/bits"
	"slices"
)

// The sizes and marks of RFC 1951.
const (
	endOfBlock                                    = 256
	literalSymbols, distanceSymbols, tableSymbols = 286, 30, 19
	longestCode, longestTableCode                 = 15, 7
	repeatLast, fewZeros, manyZeros               = 16, 17, 18
	storedBlock, fixedBlock, dynamicBlock         = 0, 1, 2
)

var tableOrder = []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// A symbol is written as its code, and then extra in a number of bits.
type symbol struct {
	value, extra, extraBits int
	isDistance              bool
}

// ranged gives the symbol for an offset, where each doubling of the range has 1<<precision symbols.
func ranged(offset, precision int) symbol {
	extraBits := max(bits.Len(uint(offset))-1-precision, 0)
	return symbol{value: extraBits<<precision + offset>>extraBits, extra: offset % (1 << extraBits), extraBits: extraBits}
}

// A block is a stretch of the input, and the symbols that spell it.
type block struct {
	text    []byte
	symbols []symbol
}

func newBlock(tokens []token, input []byte) (b block) {
	at := 0
	for _, t := range tokens {
		if t.distance == 0 {
			b.symbols = append(b.symbols, symbol{value: int(input[at])})
		} else {
			length, distance := ranged(t.length-shortest, 2), ranged(t.distance-1, 1)
			length.value += endOfBlock + 1
			if t.length == longest {
				length = symbol{value: literalSymbols - 1}
			}
			distance.isDistance = true
			b.symbols = append(b.symbols, length, distance)
		}
		at += t.length
	}
	return block{input[:at], append(b.symbols, symbol{value: endOfBlock})}
}

// write uses whichever of the three forms is shortest.
func (b block) write(w *bitWriter, last bool) {
	var fixed, dynamic bitWriter
	b.writeFixed(&fixed, last)
	b.writeDynamic(&dynamic, last)
	switch {
	case len(b.text)+4 <= min(fixed.size(), dynamic.size()):
		writeStored(w, b.text, last)
	case fixed.size() <= dynamic.size():
		w.append(fixed)
	default:
		w.append(dynamic)
	}
}

func writeHeader(w *bitWriter, form int, last bool) {
	header := form << 1
	if last {
		header++
	}
	w.put(header, 3)
}

func writeStored(w *bitWriter, text []byte, last bool) {
	writeHeader(w, storedBlock, last)
	w.align()
	w.put(len(text), 16)
	w.put(0xffff-len(text), 16)
	w.bytes = append(w.bytes, text...)
}

func (b block) writeFixed(w *bitWriter, last bool) {
	run := func(length, count int) []int { return slices.Repeat([]int{length}, count) }
	writeHeader(w, fixedBlock, last)
	writeSymbols(w, b.symbols, slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), run(5, distanceSymbols))
}

func (b block) writeDynamic(w *bitWriter, last bool) {
	literals := codeLengths(count(b.symbols, literalSymbols, false), longestCode)
	distances := codeLengths(count(b.symbols, distanceSymbols, true), longestCode)
	table := append(spellLengths(literals), spellLengths(distances)...)
	tableLengths := make([]int, tableSymbols)
	copy(tableLengths, codeLengths(count(table, tableSymbols, false), longestTableCode))
	listed := tableOrder
	for len(listed) > 4 && tableLengths[listed[len(listed)-1]] == 0 {
		listed = listed[:len(listed)-1]
	}
	writeHeader(w, dynamicBlock, last)
	w.put(len(literals)-endOfBlock-1, 5)
	w.put(len(distances)-1, 5)
	w.put(len(listed)-4, 4)
	for _, value := range listed {
		w.put(tableLengths[value], 3)
	}
	writeSymbols(w, table, tableLengths, nil)
	writeSymbols(w, b.symbols, literals, distances)
}

func count(symbols []symbol, kinds int, distances bool) []int {
	counts := make([]int, kinds)
	for _, s := range symbols {
		if s.isDistance == distances {
			counts[s.value]++
		}
	}
	return counts
}

// spellLengths shortens the runs in a list of code lengths.
func spellLengths(lengths []int) (symbols []symbol) {
	for at := 0; at < len(lengths); {
		value, run := lengths[at], 1
		for at+run < len(lengths) && lengths[at+run] == value {
			run++
		}
		next, covered := symbol{value: value}, 1
		switch {
		case run < 3:
		case value == 0 && run > 10:
			covered = min(run, 138)
			next = symbol{value: manyZeros, extra: covered - 11, extraBits: 7}
		case value == 0:
			next, covered = symbol{value: fewZeros, extra: run - 3, extraBits: 3}, run
		case at > 0 && lengths[at-1] == value:
			covered = min(run, 6)
			next = symbol{value: repeatLast, extra: covered - 3, extraBits: 2}
		}
		symbols, at = append(symbols, next), at+covered
	}
	return symbols
}

func writeSymbols(w *bitWriter, symbols []symbol, lengths, distanceLengths []int) {
	codes, distanceCodes := codesOf(lengths), codesOf(distanceLengths)
	for _, s := range symbols {
		if s.isDistance {
			w.put(distanceCodes[s.value], distanceLengths[s.value])
		} else {
			w.put(codes[s.value], lengths[s.value])
		}
		w.put(s.extra, s.extraBits)
	}
}
