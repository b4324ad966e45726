package model

import (
	"fmt"
	"strings"
)

// FileID names one source file of a program. The main file is 0.
type FileID int32

// File is a source file as its author wrote it.
type File struct {
	Name    string
	Text    string
	Library bool // from node_modules: it runs without statement steps
}

// Line gives line n, counted from 1, without its line break. It reports false if there is none.
func (f File) Line(n int32) (string, bool) {
	for line := range strings.Lines(f.Text) {
		if n--; n == 0 {
			return strings.TrimSuffix(line, "\n"), true
		}
	}
	return "", false
}

// Span is a range of source text. Lines and columns count from 1, columns in runes, and the end is
// exclusive. The zero Span is nowhere. A span that names only a line has no end.
type Span struct {
	File            FileID
	Line, Col       int32
	EndLine, EndCol int32
}

// SyntaxError is a fault that keeps a program from starting.
type SyntaxError struct {
	File      string
	Line, Col int
	Message   string // as the program would see it
	Advice    Fact   // evtui's own account of the fault, for a person, if it has one
	Text      string // the faulty line
}

// Error gives the position and the message on one line.
func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: SyntaxError: %s", e.File, e.Line, e.Col, strings.TrimPrefix(e.Message, "SyntaxError: "))
}
