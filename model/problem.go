package model

import (
	"errors"
	"strings"
)

// Problem is an error in no language yet. words.Failure makes its sentence.
type Problem struct{ Fact }

// NewProblem makes a Problem.
func NewProblem(id string, args ...Arg) *Problem { return &Problem{NewFact(id, args...)} }

// Error gives only the id.
func (p *Problem) Error() string { return p.ID }

// FactOf tells a person of any error.
func FactOf(err error) Fact {
	if problem, is := errors.AsType[*Problem](err); is {
		return problem.Fact
	}
	if fault, is := errors.AsType[*SyntaxError](err); is {
		return NewFact("source.syntax", Text(fault.File), Number(fault.Line), Number(fault.Col), fault.Account())
	}
	return Text(err.Error()).Fact()
}

// Account tells a person what is wrong, but not where.
func (e *SyntaxError) Account() Fact {
	if e.Advice.IsZero() {
		return Text(strings.TrimPrefix(e.Message, "SyntaxError: ")).Fact()
	}
	return e.Advice
}
