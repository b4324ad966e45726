package recording

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// The limits of a recording.
const (
	MaxEvents = 32 << 20  // bytes, of one run
	MaxSize   = 512 << 20 // bytes, of the file
	MaxSites  = math.MaxUint16

	maxIndex = 256 << 20 // bytes, unpacked
)

var opening = append([]byte(model.Signature), model.RecordingVersion)

// Starts reports whether what is about to be read is a recording.
func Starts(r *bufio.Reader) bool {
	head, _ := r.Peek(len(opening)) // a failure comes again to whoever reads on
	return bytes.Equal(head, opening)
}

// Bytes gives the recording as a .evtui file.
func (rec *Recording) Bytes() []byte {
	var index bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&index, gzip.BestSpeed) // none of these can fail
	_ = json.NewEncoder(packer).Encode(rec)
	_ = packer.Close()
	parts := [][]byte{opening, binary.AppendUvarint(nil, uint64(index.Len())), index.Bytes()}
	for _, run := range rec.Runs {
		parts = append(parts, binary.AppendUvarint(nil, uint64(len(run.Events))), run.Events)
	}
	file := slices.Concat(append(parts, make([]byte, crc32.Size))...)
	body := file[:len(file)-crc32.Size]
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

// Read opens a recording, for which Starts has held. The name is for an error.
func Read(name string, r io.Reader) (*Recording, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	rec, refusal := parse(data)
	if rec == nil {
		return nil, words.Error("saved.cannot-open", words.S(name), refusal)
	}
	return rec, nil
}

func parse(data []byte) (rec *Recording, refusal model.Fact) {
	damaged, cutShort := model.NewFact("saved.damaged"), model.NewFact("saved.cut-short")
	if len(data) > MaxSize {
		return nil, model.NewFact("record.too-large", model.Number(MaxSize>>20))
	}
	index, rest, whole := cutPart(data[min(len(data), len(opening)):])
	if !whole {
		return nil, cutShort
	}
	if readIndex(index, &rec) != nil || rec == nil || len(rec.Runs) == 0 || slices.Contains(rec.Runs, nil) {
		return nil, damaged
	}
	for _, run := range rec.Runs {
		if run.Events, rest, whole = cutPart(rest); !whole || len(rest) < crc32.Size {
			return nil, cutShort
		}
		if !run.isSound() {
			return nil, damaged
		}
	}
	if body, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]; crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(sum) {
		return nil, damaged
	}
	return rec, refusal
}

func cutPart(data []byte) (part, rest []byte, whole bool) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, false
	}
	return data[n:][:size], data[n:][size:], true
}

func readIndex(packed []byte, into **Recording) error {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	return errors.Join(json.NewDecoder(io.LimitReader(unpacker, maxIndex)).Decode(into), unpacker.Close())
}

func (r *Run) isSound() bool {
	isStray := func(f Frame) bool { return f.File < 0 || int(f.File) >= len(r.Files) || f.Line < 1 || f.Col < 1 }
	return len(r.Events) <= MaxEvents && len(r.Sites) <= MaxSites && !slices.ContainsFunc(r.Sites, func(s Site) bool {
		return slices.ContainsFunc(s.Frames, isStray) || s.Waiter != nil && isStray(*s.Waiter) || s.Nested < 0 || s.Nested > len(s.Frames)
	})
}
