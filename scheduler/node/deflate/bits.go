package deflate

// A bitWriter packs numbers into bytes, lowest bit first.
type bitWriter struct {
	bytes      []byte
	rest, used int // the bits of the byte that is not full yet, and their number
}

func (w *bitWriter) put(value, width int) {
	w.rest |= value << w.used
	for w.used += width; w.used >= 8; w.used -= 8 {
		w.bytes = append(w.bytes, byte(w.rest))
		w.rest >>= 8
	}
}

func (w *bitWriter) append(other bitWriter) {
	for _, b := range other.bytes {
		w.put(int(b), 8)
	}
	w.put(other.rest, other.used)
}

func (w *bitWriter) align() { w.put(0, -w.used&7) }

func (w *bitWriter) size() int { return len(w.bytes) + min(w.used, 1) }

// take removes the full bytes and returns them.
func (w *bitWriter) take() (full []byte) {
	full, w.bytes = w.bytes, nil
	return full
}
