package engine

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestBlocksKeepTheirBytes(t *testing.T) {
	var b blocks
	defer b.regions.allocator.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for range 2 { // the second round reuses the pages of the first
		var held [2000]struct {
			block uintptr
			text  []byte
		}
		for turn := range 10_000 {
			h, size := &held[random.IntN(len(held))], random.IntN(1<<random.IntN(15))
			h.block = b.resize(h.block, size)
			if sizeOf(h.block) < size || h.block%headerSize != 0 {
				t.Fatalf("asked for %d bytes, got %d at %#x", size, sizeOf(h.block), h.block)
			}
			if kept := min(size, len(h.text)); !bytes.Equal(view[byte](h.block, kept), h.text[:kept]) {
				t.Fatalf("a block of %d bytes had changed by turn %d", len(h.text), turn)
			}
			h.text = bytes.Repeat([]byte{byte(turn)}, size)
			copy(view[byte](h.block, size), h.text)
		}
		b.reset()
	}
}
