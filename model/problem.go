package model

// Problem is an error in no language yet. words.Failure makes its sentence.
type Problem struct{ Fact }

// NewProblem makes a Problem.
func NewProblem(id string, args ...Arg) *Problem { return &Problem{NewFact(id, args...)} }

// Error gives only the id.
func (p *Problem) Error() string { return p.ID }
