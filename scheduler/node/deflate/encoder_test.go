package deflate_test

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/evtui/evtui/scheduler/node/deflate"
)

// The exact bytes are checked against recordings, in testdata/library.

func TestAnyPiecesAndFlushesInflateToTheInput(t *testing.T) {
	flushes := []deflate.Flush{deflate.NoFlush, deflate.NoFlush, deflate.SyncFlush, deflate.FullFlush}
	for seed := range uint64(90) {
		random := rand.New(rand.NewPCG(seed, 0))
		encoder, spread := deflate.NewEncoder(int(seed%9)+1), float64(int(1)<<random.IntN(8))
		var input, output []byte
		for range random.IntN(6) {
			piece := make([]byte, random.IntN(1<<random.IntN(16)))
			for i := range piece {
				piece[i] = byte(int(random.ExpFloat64() * spread))
			}
			input = append(input, piece...)
			output = append(output, encoder.Encode(piece, flushes[random.IntN(len(flushes))])...)
		}
		output = append(output, encoder.Encode(nil, deflate.Finish)...)
		if got, err := io.ReadAll(flate.NewReader(bytes.NewReader(output))); err != nil || !bytes.Equal(got, input) {
			t.Errorf("seed %d: %d bytes came back as %d: %v", seed, len(input), len(got), err)
		}
	}
}
