package deflate

import "iter"

// An index chains the positions of the input whose three bytes hash alike.
type index struct {
	latest [1 << 15]int32 // by hash
	before [window]int32  // by position
	next   int            // the first position that is not in yet
	floor  int            // nothing at or before it is offered
}

// candidates gives the earlier positions within reach that may hold the same bytes, nearest first.
func (x *index) candidates(input []byte, at int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if at+shortest > len(input) {
			return
		}
		for ; x.next <= at; x.next++ {
			hash := (int(input[x.next])<<10 ^ int(input[x.next+1])<<5 ^ int(input[x.next+2])) % len(x.latest)
			x.before[x.next%window], x.latest[hash] = x.latest[hash], int32(x.next)
		}
		// Only the nearest may lie at the very edge of the reach.
		earlier, edge := int(x.before[at%window]), at-reach-1
		for earlier > max(edge, x.floor) && yield(earlier) {
			earlier, edge = int(x.before[earlier%window]), at-reach
		}
	}
}
