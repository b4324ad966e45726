package tracetest

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/evtui/evtui/model"
)

// Packed makes a .evtui file of records, in gzip's stored blocks. That is quick enough for a fuzzer.
func Packed(records []byte) []byte {
	file := append([]byte(model.Signature), model.FormatVersion, 0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0)
	for block := range slices.Chunk(records, math.MaxUint16) {
		file = binary.LittleEndian.AppendUint16(append(file, 0), uint16(len(block)))
		file = append(binary.LittleEndian.AppendUint16(file, ^uint16(len(block))), block...)
	}
	file = binary.LittleEndian.AppendUint32(append(file, 1, 0, 0, 0xff, 0xff), crc32.ChecksumIEEE(records))
	return binary.LittleEndian.AppendUint32(file, uint32(len(records)))
}
