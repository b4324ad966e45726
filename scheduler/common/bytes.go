package common

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/inspect"
)

// bytesFunction finds the host functions behind Buffer, TextEncoder and their like.
func (s *Shared) bytesFunction(name string) engine.Func {
	switch name {
	case "encode":
		return func(c engine.Call) engine.Value {
			s.checkSize(c.Arg(0).Get("length").Int())
			return s.vm.ArrayBuffer(encode(c.Arg(0).String(), c.Arg(1).String()))
		}
	case "decode":
		return func(c engine.Call) engine.Value {
			encoding := c.Arg(1).String()
			s.checkSize(len(c.Arg(0).Bytes()))
			return s.vm.String(decode(c.Arg(0).Bytes(), encoding))
		}
	case "isUTF8":
		return func(c engine.Call) engine.Value { return engine.Bool(utf8.Valid(c.Arg(0).Bytes())) }
	case "compareBytes":
		return func(c engine.Call) engine.Value { return engine.Int(bytes.Compare(c.Arg(0).Bytes(), c.Arg(1).Bytes())) }
	case "detach":
		return engine.Action(func(c engine.Call) { c.Arg(0).Detach() })
	}
	return nil
}

// maxConverted bounds one conversion, whose working copies the VM's memory limit does not cover.
const maxConverted = 64 << 20

func (s *Shared) checkSize(size int) {
	if size > maxConverted {
		s.loop.NotModelled(model.NewFact("end.lacks.conversion"))
	}
}

// encode turns text into bytes as Buffer.from does: what it cannot read, it skips or stops at.
func encode(text, encoding string) (data []byte) {
	switch encoding {
	case "hex":
		data, _ = hex.DecodeString(text)
	case "base64", "base64url":
		text, _, _ = strings.Cut(text, "=")
		digits := strings.Map(base64Digit, text)
		if len(digits)%4 == 1 {
			digits = digits[:len(digits)-1]
		}
		data, _ = base64.RawStdEncoding.DecodeString(digits)
	case "utf16le":
		for _, unit := range inspect.Units(text) {
			data = binary.LittleEndian.AppendUint16(data, unit)
		}
	case "latin1", "ascii":
		for _, unit := range inspect.Units(text) {
			data = append(data, byte(unit))
		}
	default:
		data = []byte(inspect.WellFormed(text))
	}
	return data
}

// base64Digit accepts both alphabets, and drops every other character.
func base64Digit(r rune) rune {
	switch {
	case r == '-':
		return '+'
	case r == '_':
		return '/'
	case r == '+', r == '/', r >= '0' && r <= '9', r >= 'A' && r <= 'Z', r >= 'a' && r <= 'z':
		return r
	}
	return -1
}

func decode(data []byte, encoding string) string {
	switch encoding {
	case "hex":
		return hex.EncodeToString(data)
	case "base64":
		return base64.StdEncoding.EncodeToString(data)
	case "base64url":
		return base64.RawURLEncoding.EncodeToString(data)
	case "utf16le":
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		return string(utf16.Decode(units))
	case "ascii":
		data = bytes.Clone(data)
		for i := range data {
			data[i] &= 0x7f
		}
	case "latin1":
		data, _ = charmap.ISO8859_1.NewDecoder().Bytes(data)
	case "windows-1252":
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	default:
		if !utf8.Valid(data) {
			data, _ = unicode.UTF8.NewDecoder().Bytes(data)
		}
	}
	return string(data)
}
