package model

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
)

// SaveOptions is what Save needs from other packages.
type SaveOptions struct {
	// Word gives the sentence of a fact or a rule. It is saved too, for a reader that lacks the message.
	Word func(Arg) string
	// Public takes what is private out of any text but the program's source and, without OutputToo, its output.
	Public    func(string) string
	OutputToo bool
}

// Save writes a trace that has ended as a .evtui file. The same trace always gives the same records.
func (t *Trace) Save(w io.Writer, options SaveOptions) (err error) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if _, err := w.Write(append([]byte(Signature), FormatVersion)); err != nil {
		return err
	}
	packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for a level that does not exist
	s := &saver{
		SaveOptions: options, out: bufio.NewWriterSize(packer, 64<<10),
		nameNumbers: map[string]uint64{"": 0}, factNumbers: map[string]uint64{}, ruleNumbers: map[Rule]uint64{0: 0},
	}
	s.codec = codec{saver: s, trace: t}
	defer catchRefusal(&err)
	s.opening()
	for h := newHistory(s); h.step < t.length; h.step++ {
		h.save()
	}
	s.defineStack(StackID(len(t.stacks.values) - 1))
	s.defineFrame(FrameID(len(t.frames.values) - 1))
	s.defineLabel(LabelID(len(t.labels.values) - 1))
	s.record(recordEnd, func() { s.end(new(*t.end)) })
	return errors.Join(s.out.Flush(), packer.Close())
}

// saver writes records, and defines each thing just before the first record that refers to it.
type saver struct {
	codec
	SaveOptions
	out *bufio.Writer // keeps the first error for Flush

	nameNumbers, factNumbers map[string]uint64
	ruleNumbers              map[Rule]uint64
}

// record writes one. A definition that its fields need may be written meanwhile, and goes first.
func (s *saver) record(kind recordKind, fields func()) {
	start := len(s.data)
	fields()
	s.emit(kind, start)
}

func (s *saver) emit(kind recordKind, start int) {
	body := s.data[start:]
	s.usage.add(kind, uint64(len(body)))
	head := binary.AppendUvarint(binary.AppendUvarint(s.out.AvailableBuffer(), uint64(kind)), uint64(len(body)))
	_, _ = s.out.Write(append(head, body...))
	s.data = s.data[:start]
}

func (s *saver) opening() {
	t := s.trace
	s.record(recordRuntime, func() { s.runtime(new(t.Runtime)) })
	s.record(recordThread, func() { s.text(new("main")) })
	for _, id := range slices.Sorted(maps.Keys(t.files)) {
		s.record(recordFile, func() { s.file(&id, new(t.files[id])) })
	}
	for _, at := range slices.SortedFunc(maps.Keys(t.awaited), compareSpans) {
		s.record(recordAwaited, func() { s.span(&at); s.span(new(t.awaited[at])) })
	}
}

func compareSpans(a, b Span) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col),
		cmp.Compare(a.EndLine, b.EndLine), cmp.Compare(a.EndCol, b.EndCol))
}

func (s *saver) nameNumber(name string) uint64 {
	n, known := s.nameNumbers[name]
	if !known {
		n = uint64(len(s.nameNumbers))
		s.nameNumbers[name] = n
		s.record(recordName, func() { s.text(new(name)) })
	}
	return n
}

func (s *saver) ruleNumber(rule Rule) uint64 {
	n, known := s.ruleNumbers[rule]
	if !known {
		n = uint64(len(s.ruleNumbers))
		s.ruleNumbers[rule] = n
		s.record(recordRule, func() { s.text(new(rule.ID())); s.text(new(s.Word(rule))) })
	}
	return n
}

func (s *saver) factNumber(fact Fact) uint64 {
	if fact.IsZero() {
		return 0
	}
	start := len(s.data)
	s.arg(fact)
	if n, known := s.factNumbers[string(s.data[start:])]; known {
		s.data = s.data[:start]
		return n
	}
	n := uint64(len(s.factNumbers) + 1)
	s.factNumbers[string(s.data[start:])] = n
	s.text(new(s.Word(fact)))
	s.emit(recordFact, start)
	return n
}

// defineStack writes the stacks up to one, and their frames, as far as they are not written yet.
func (s *saver) defineStack(id StackID) {
	for written := &s.usage.ofKind[recordStack]; *written < int(id); {
		node := s.trace.stacks.values[*written+1]
		s.defineFrame(node.frame)
		s.record(recordStack, func() { s.stack(&stackEntry{node.caller, node.frame, node.depth == 0}) })
	}
}

func (s *saver) defineFrame(id FrameID) {
	for written := &s.usage.ofKind[recordFrame]; *written < int(id); {
		s.record(recordFrame, func() { s.frame(new(s.trace.frames.values[*written+1])) })
	}
}

func (s *saver) defineLabel(id LabelID) {
	for written := &s.usage.ofKind[recordLabel]; *written < int(id); {
		s.record(recordLabel, func() { s.label(new(s.trace.labels.values[*written+1])) })
	}
}
