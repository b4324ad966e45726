package node

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/node/deflate"
)

// maxZlibWork bounds the bytes that one stream may take in to compress, or give in all its inflations.
const maxZlibWork = 128 << 20

// compress is host.compress(name, level). It gives a function of a piece of input and a kind of
// flush, which answers with the new output or with the name of a failure.
func (n *natives) compress(c engine.Call) engine.Value {
	name, level := c.Arg(0).String(), c.Arg(1).Int()
	var convert func([]byte, deflate.Flush) ([]byte, string)
	work := 0
	spend := func(size int) {
		if work += size; work > maxZlibWork {
			n.NotModelled(model.NewFact("unmodelled.much-zlib"))
		}
	}
	if name == "gzip" || name == "deflate" || name == "deflateRaw" {
		convert = newCompressor(name, level, spend).convert
	} else {
		convert = (&expander{name: name, spend: spend}).convert
	}
	return n.VM.Function(name, func(c engine.Call) engine.Value {
		output, failure := convert(c.Arg(0).Bytes(), deflate.Flush(c.Arg(1).Int()))
		if failure != "" {
			return n.VM.String(failure)
		}
		return n.VM.ArrayBuffer(output)
	})
}

// A compressor puts a format's header and checksum around a deflate stream.
type compressor struct {
	name    string
	level   int
	spend   func(int)
	encoder *deflate.Encoder // nil until the first input, and after the last
	sum     hash.Hash32
	size    uint32
	done    bool
}

func newCompressor(name string, level int, spend func(int)) *compressor {
	c := &compressor{name: name, level: level, spend: spend, sum: adler32.New()}
	if name == "gzip" {
		c.sum = crc32.NewIEEE()
	}
	return c
}

func (c *compressor) header() []byte {
	const unix = 3
	// Both formats note roughly how hard the encoder tried, by level.
	switch c.name {
	case "gzip":
		return []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, [...]byte{1: 4, 9: 2}[c.level], unix}
	case "deflate":
		return []byte{0x78, [...]byte{1: 0x01, 0x5e, 0x5e, 0x5e, 0x5e, 0x9c, 0xda, 0xda, 0xda}[c.level]}
	}
	return nil
}

func (c *compressor) convert(input []byte, flush deflate.Flush) (output []byte, failure string) {
	if c.done {
		return nil, ""
	}
	c.spend(len(input))
	if c.encoder == nil {
		c.encoder, output = deflate.NewEncoder(c.level), c.header()
	}
	c.sum.Write(input)
	c.size += uint32(len(input))
	output = append(output, c.encoder.Encode(input, flush)...)
	if flush != deflate.Finish {
		return output, ""
	}
	c.encoder, c.done = nil, true
	switch c.name {
	case "gzip":
		output = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(output, c.sum.Sum32()), c.size)
	case "deflate":
		output = c.sum.Sum(output)
	}
	return output, ""
}

// An expander inflates all its input anew for each piece, since Go's readers cannot wait for more.
type expander struct {
	name  string
	spend func(int)
	input []byte
	given int
}

func (e *expander) convert(input []byte, flush deflate.Flush) (output []byte, failure string) {
	e.input = append(e.input, input...)
	reader, err := e.open()
	if err == nil {
		output, err = io.ReadAll(io.LimitReader(reader, maxZlibWork+1))
	}
	e.spend(len(output))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		if flush == deflate.Finish {
			return nil, "short"
		}
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		return nil, "header"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return nil, "checksum"
	case err != nil:
		return nil, "corrupt"
	}
	output, e.given = output[min(e.given, len(output)):], len(output)
	return output, ""
}

func (e *expander) open() (io.Reader, error) {
	input, isGzip := bytes.NewReader(e.input), bytes.HasPrefix(e.input, []byte{0x1f, 0x8b})
	switch {
	case e.name == "inflateRaw":
		return flate.NewReader(input), nil
	case e.name == "gunzip" && !isGzip && len(e.input) >= 2:
		return nil, gzip.ErrHeader
	case e.name == "gunzip" || (e.name == "unzip" && isGzip):
		return gzip.NewReader(input)
	}
	return zlib.NewReader(input)
}
