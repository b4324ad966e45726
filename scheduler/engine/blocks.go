package engine

import "math/bits"

const (
	headerSize = 16 // before each block, for its size; it keeps the block aligned
	// The engine cuts its small objects out of blocks of up to largestCut bytes, which it takes and
	// gives back at a great rate. Those are cut from slabs, in sizes that are powers of two.
	largestCutBits = 15
	largestCut     = 1 << largestCutBits

	// Only the pages of a slab that are used cost anything. Most programs need only the first.
	firstSlab = 2 << 20
	laterSlab = 32 << 20
)

// blocks is a VM's malloc and free.
type blocks struct {
	regions   regions                     // slabs, and blocks too large to cut
	next, end uintptr                     // what is left of the latest slab
	spare     [largestCutBits + 1]uintptr // for each size, a list linked through its blocks
}

// sizeOf gives the bytes that a block can hold, and 0 for no block.
func sizeOf(block uintptr) int {
	if block == 0 {
		return 0
	}
	return *at[int](block - headerSize)
}

func sizeClass(size int) int { return bits.Len(uint(max(size, headerSize) - 1)) }

// resize is C's realloc. It gives 0 if the system has no memory left.
func (b *blocks) resize(block uintptr, size int) (resized uintptr) {
	if size > 0 && size <= sizeOf(block) {
		return block
	}
	if size > 0 {
		if resized = b.allocate(size); resized == 0 {
			return 0
		}
		copy(view[byte](resized, size), view[byte](block, sizeOf(block)))
	}
	b.free(block)
	return resized
}

func (b *blocks) allocate(size int) uintptr {
	if size > largestCut {
		start, usable := b.regions.take(headerSize + size)
		if start == 0 {
			return 0
		}
		return withHeader(start, usable-headerSize)
	}
	class := sizeClass(size)
	if block := b.spare[class]; block != 0 {
		b.spare[class] = *at[uintptr](block)
		return block
	}
	length := headerSize + uintptr(1)<<class
	if b.end-b.next < length && !b.addSlab() {
		return 0
	}
	b.next += length
	return withHeader(b.next-length, 1<<class)
}

func withHeader(start uintptr, size int) (block uintptr) {
	*at[int](start) = size
	return start + headerSize
}

func (b *blocks) free(block uintptr) {
	if size := sizeOf(block); size > largestCut {
		b.regions.giveBack(block - headerSize)
	} else if size > 0 {
		list := &b.spare[sizeClass(size)]
		*at[uintptr](block), *list = *list, block
	}
}

func (b *blocks) addSlab() bool {
	const allocatorsHeader = 64 // at most; with it, a slab fills its pages exactly
	size := laterSlab
	if b.end == 0 {
		size = firstSlab
	}
	start, _ := b.regions.take(size - allocatorsHeader)
	if start == 0 {
		return false
	}
	if size == laterSlab {
		preferHugePages(view[byte](start&^(allocatorsHeader-1), size))
	}
	b.next, b.end = start, start+uintptr(size-allocatorsHeader)
	return true
}

// reset frees every block, and keeps the pages for the next VM.
func (b *blocks) reset() {
	b.regions.giveAllBack()
	b.next, b.end = 0, 0
	clear(b.spare[:])
}
