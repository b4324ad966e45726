package export

import (
	"strconv"
	"time"

	"github.com/evtui/evtui/internal/plain"
)

// object is JSON on its way out, for the elements that come by the thousand: encoding/json takes four times as long.
// Each method adds a field, and one whose name ends in If leaves out a zero value.
type object []byte

// name begins a field, or with no name an element.
func (o object) name(name string) object {
	if last := o[len(o)-1]; last != '{' && last != '[' {
		o = append(o, ',')
	}
	if name == "" {
		return o
	}
	return append(append(append(o, '"'), name...), '"', ':')
}

func (o object) open(name string, bracket byte) object { return append(o.name(name), bracket) }
func (o object) close(bracket byte) object             { return append(o, bracket) }
func (o object) int(name string, n int64) object       { return strconv.AppendInt(o.name(name), n, 10) }
func (o object) text(name, text string) object         { return plain.AppendJSON(o.name(name), text) }

func (o object) intIf(name string, n int64) object {
	if n == 0 {
		return o
	}
	return o.int(name, n)
}

func (o object) textIf(name, text string) object {
	if text == "" {
		return o
	}
	return o.text(name, text)
}

// millis gives milliseconds, to the microsecond.
func (o object) millis(name string, d time.Duration) object {
	return strconv.AppendFloat(o.name(name), float64(d.Microseconds())/1000, 'f', -1, 64)
}
