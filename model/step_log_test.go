package model

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestPackingKeepsEveryBit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var log stepLog
	var steps []stepRecord
	var s stepRecord
	for range 5000 {
		s.time += time.Duration(random.Int64() >> (8 + random.IntN(56)) * int64(1-2*random.IntN(2)))
		s.statements += random.Uint32() >> random.IntN(40)
		steps = append(steps, s)
		log.add(s)

		want := stay{int64(random.Uint64()), TaskID(random.IntN(MaxRecords)), 1, 2, random.IntN(2) == 0, random.IntN(2) == 0}
		if packed := want.packed(); packed.unpacked() != want {
			t.Fatalf("got %v, want %v", packed.unpacked(), want)
		}
	}
	for _, i := range random.Perm(len(steps)) {
		if log.record(i) != steps[i] {
			t.Fatalf("step %d is %v, want %v", i, log.record(i), steps[i])
		}
	}
}
