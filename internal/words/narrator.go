package words

import "github.com/evtui/evtui/model"

// Narrator is Describe for a whole trace. It words each statement that has no effects only once.
type Narrator struct {
	Trace *model.Trace
	// Quotes is for a reader who does not see the source: such a statement is quoted.
	Quotes bool

	quiet map[model.Span]string
	step  step // kept for its room
}

// Step gives what happened at step i.
func (n *Narrator) Step(i int) string {
	s := &n.step
	s.trace, s.quotes = n.Trace, n.Quotes
	s.read(i)
	if s.Kind != model.KindStatement || s.Prints || s.MoveCount > 0 || s.Time.Milliseconds() != s.Before.Milliseconds() {
		return Of(s.what())
	}
	if _, missed := s.missedEvent(); missed {
		return Of(s.what())
	}
	text, known := n.quiet[s.At]
	if !known {
		if n.quiet == nil {
			n.quiet = map[model.Span]string{}
		}
		text = Of(s.what())
		n.quiet[s.At] = text
	}
	return text
}
