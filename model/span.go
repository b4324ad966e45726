package model

import "cmp"

// CompareStart orders two spans of one file by where they start.
func (s Span) CompareStart(other Span) int {
	return cmp.Or(cmp.Compare(s.Line, other.Line), cmp.Compare(s.Col, other.Col))
}

// Holds reports whether another span starts inside this one.
func (s Span) Holds(other Span) bool {
	return s.File == other.File && s.CompareStart(other) <= 0 && other.CompareStart(Span{Line: s.EndLine, Col: s.EndCol}) < 0
}
