package compare

import (
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/model"
)

// Verdict says how two runtimes' outputs relate over all their possible orders.
type Verdict struct {
	UsuallyDiffers bool // the usual orders are known to differ
	CanDiffer      bool // some two runs do
	CanAgree       bool // some order is possible on both
	Complete       bool // both searches were
}

// Judge holds the orders of one program on two runtimes against each other.
func Judge(a, b orders.Result) Verdict {
	v := Verdict{UsuallyDiffers: parts(a.Orders[0], b.Orders[0]), Complete: a.Complete && b.Complete}
	v.CanDiffer = v.UsuallyDiffers || len(a.Orders) > 1 || len(b.Orders) > 1
	v.CanAgree = !v.UsuallyDiffers ||
		slices.ContainsFunc(a.Orders, func(o orders.Order) bool { return slices.ContainsFunc(b.Orders, o.Same) })
	return v
}

// parts reports whether two orders are known to differ. One that was cut short may only be behind.
func parts(a, b orders.Order) bool {
	n := a.Agreement(b.Stdout)
	behind := func(o orders.Order) bool { return n == len(o.Stdout) && o.End.Reason.CutShort() }
	return !a.Same(b) && !behind(a) && !behind(b)
}

// Fact gives the verdict for people.
func (v Verdict) Fact() model.Fact {
	return model.NewFact("compare.verdict." + strings.ReplaceAll(v.String(), " ", "-"))
}

// String gives the verdict's stable name in JSON. It says "always" only after complete searches.
func (v Verdict) String() string {
	switch {
	case v.CanAgree && v.CanDiffer:
		return "can differ"
	case v.CanAgree && v.Complete:
		return "always the same"
	case v.CanAgree:
		return "the same so far"
	case v.Complete:
		return "always differs"
	default:
		return "differs so far"
	}
}
