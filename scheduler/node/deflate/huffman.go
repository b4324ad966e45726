package deflate

import (
	"math/bits"
	"slices"
)

// A tree is a symbol, or two trees joined.
type tree struct {
	weight, height int
	symbol         int
	parent         *tree
	depth          int
}

// A forest is a heap with the lightest tree first, and of equal ones the lowest. How it breaks the
// remaining ties decides the output, and container/heap breaks them otherwise.
type forest []*tree

func (f forest) mayPrecede(i, j int) bool {
	return f[i].weight < f[j].weight || f[i].weight == f[j].weight && f[i].height <= f[j].height
}

func (f forest) sink(at int) {
	child := 2*at + 1
	if child+1 < len(f) && f.mayPrecede(child+1, child) {
		child++
	}
	if child < len(f) && !f.mayPrecede(at, child) {
		f[at], f[child] = f[child], f[at]
		f.sink(child)
	}
}

// join makes one tree of the forest, and lists all below its root in the order that they were joined.
func (f forest) join() (joined []*tree) {
	for at := len(f)/2 - 1; at >= 0; at-- {
		f.sink(at)
	}
	for len(f) > 1 {
		a := f[0]
		f[0], f = f[len(f)-1], f[:len(f)-1]
		f.sink(0)
		b := f[0]
		f[0] = &tree{weight: a.weight + b.weight, height: max(a.height, b.height) + 1}
		a.parent, b.parent = f[0], f[0]
		f.sink(0)
		joined = append(joined, a, b)
	}
	return joined
}

// leavesOf has a tree for each symbol that is used, and unused ones to make up two.
func leavesOf(counts []int) (leaves forest, highest int) {
	highest = -1
	for symbol, count := range counts {
		if count > 0 {
			leaves, highest = append(leaves, &tree{weight: count, symbol: symbol}), symbol
		}
	}
	for len(leaves) < 2 {
		filler := &tree{weight: 1}
		if highest < 2 {
			highest++
			filler.symbol = highest
		}
		leaves = append(leaves, filler)
	}
	return leaves, highest
}

// codeLengths gives the lengths of a Huffman code, none above limit, up to the last symbol that has one.
func codeLengths(counts []int, limit int) []int {
	leaves, highest := leavesOf(counts)
	joined := leaves.join()
	lengths, perLength, tooDeep := make([]int, highest+1), make([]int, limit+1), 0
	for _, t := range slices.Backward(joined) {
		if t.depth = t.parent.depth + 1; t.depth > limit {
			t.depth = limit
			tooDeep++
		}
		if t.height == 0 {
			lengths[t.symbol] = t.depth
			perLength[t.depth]++
		}
	}
	if tooDeep == 0 {
		return lengths
	}
	makeRoom(perLength, tooDeep)
	for _, t := range joined { // the rarest symbols take the longest codes
		if t.height == 0 {
			for perLength[limit] == 0 {
				limit--
			}
			lengths[t.symbol] = limit
			perLength[limit]--
		}
	}
	return lengths
}

// makeRoom lengthens the deepest short code, to give it a neighbour, for every two that did not fit.
func makeRoom(perLength []int, tooDeep int) {
	limit := len(perLength) - 1
	for range (tooDeep + 1) / 2 {
		length := limit - 1
		for perLength[length] == 0 {
			length--
		}
		perLength[length]--
		perLength[length+1] += 2
		perLength[limit]--
	}
}

// codesOf gives the canonical codes for their lengths, reversed as they are written.
func codesOf(lengths []int) []int {
	codes, next := make([]int, len(lengths)), uint16(0)
	for length := 1; length <= longestCode; length++ {
		for symbol := range lengths {
			if lengths[symbol] == length {
				codes[symbol] = int(bits.Reverse16(next) >> (16 - length))
				next++
			}
		}
		next <<= 1
	}
	return codes
}
