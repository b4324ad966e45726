package model

// sparse holds a value for some of the steps.
type sparse[T any] struct {
	steps  column[int32]
	values column[T]
}

func (s *sparse[T]) set(step int, value T) {
	s.steps.add(int32(step))
	s.values.add(value)
}

// at gives a step's value, or the zero value.
func (s *sparse[T]) at(step int) (value T) {
	n := s.steps.search(func(own *int32) bool { return int(*own) >= step })
	if n < s.steps.length && int(*s.steps.at(n)) == step {
		value = *s.values.at(n)
	}
	return value
}

// Passage is the last few phases that a loop went through, in order. The zero Passage has none.
type Passage uint32

const (
	phaseBits  = 4
	mostPassed = 32 / phaseBits
)

// Then adds a phase, which must not be PhaseScript.
func (p Passage) Then(phase Phase) Passage { return p<<phaseBits | Passage(phase) }

// Without leaves out the last phase, if it is the given one.
func (p Passage) Without(phase Phase) Passage {
	if p.last() == phase {
		return p >> phaseBits
	}
	return p
}

func (p Passage) last() Phase { return Phase(p & (1<<phaseBits - 1)) }

func (p Passage) phases() []Phase {
	if p == 0 {
		return nil
	}
	return append((p >> phaseBits).phases(), p.last())
}

// Passed gives the phases that the loop went through between step i and the one before, in order.
// They had nothing to run.
func (t *Trace) Passed(i int) []Phase {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.passed.at(i).phases()
}

// Delay tells what took the time between step i and the one before, if the runtime said.
func (t *Trace) Delay(i int) Fact {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.delays.at(i)
}

// FirstUse gives the first step that cites a rule, or Never.
func (t *Trace) FirstUse(rule Rule) int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return int(t.firstUses[rule]) - 1
}

// Awaited gives the expression whose promise the await or then at a place waits for, if that is known.
func (t *Trace) Awaited(at Span) Span {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.awaited[at]
}
