package engine

import (
	"math/rand/v2"
	"testing"
)

func TestPromiseMapActsAsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var got PromiseMap[int]
	want := map[PromiseID]int{}
	for n := range 5000 {
		id := 8 + PromiseID(random.IntN(3*objectsPerPage))*objectSize
		value, known := want[id]
		if found := got.Find(id); (found != nil) != known || known && *found != value || got.Get(id) != value {
			t.Fatalf("after %d changes, promise %d has %d, want %d (known: %v)", n, id, got.Get(id), value, known)
		}
		if random.IntN(3) == 0 {
			got.Delete(id)
			delete(want, id)
		} else {
			got.Set(id, n)
			want[id] = n
		}
	}
}
