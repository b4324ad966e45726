package model

import "time"

// stepRecord is a step as it is recorded and saved.
type stepRecord struct {
	time       time.Duration
	statements uint32
	stepCore
}

type stepCore struct {
	task  TaskID
	stack StackID
	rule  Rule
	kind  Kind
	phase Phase
}

// stepLog keeps a step in 16 bytes. The high bits of its time and of its count of statements seldom change, so they
// are kept once for each epoch.
type stepLog struct {
	column[packedStep]
	epochs column[epoch]
}

type packedStep struct {
	stepCore
	lowBits uint32 // of the time, above those of the statements
}

const (
	lowStatementBits = 8
	lowStatements    = 1<<lowStatementBits - 1
	lowTime          = 1<<(32-lowStatementBits) - 1
)

// epoch is a stretch of steps with the same high bits.
type epoch struct {
	time       time.Duration
	statements uint32
	first      int32
}

func (l *stepLog) add(s stepRecord) int {
	own := epoch{s.time &^ lowTime, s.statements &^ lowStatements, int32(l.length)}
	if n := l.epochs.length; n == 0 || l.epochs.at(n-1).time != own.time || l.epochs.at(n-1).statements != own.statements {
		l.epochs.add(own)
	}
	return l.column.add(packedStep{s.stepCore, uint32(s.time)<<lowStatementBits | s.statements&lowStatements})
}

// record gives the whole of step i.
func (l *stepLog) record(i int) stepRecord { return l.unpack(i, l.epochOf(i)) }

func (l *stepLog) epochOf(i int) int {
	return l.epochs.search(func(e *epoch) bool { return int(e.first) > i }) - 1
}

// epochFrom is epochOf for the step after one of epoch n, with no search.
func (l *stepLog) epochFrom(n, i int) int {
	if n+1 < l.epochs.length && int(l.epochs.at(n+1).first) == i {
		return n + 1
	}
	return n
}

func (l *stepLog) unpack(i, epoch int) stepRecord {
	s, e := l.at(i), l.epochs.at(epoch)
	return stepRecord{e.time | time.Duration(s.lowBits>>lowStatementBits), e.statements | s.lowBits&lowStatements, s.stepCore}
}
