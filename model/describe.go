package model

import (
	"strings"
	"time"
)

const (
	namedMoves   = 2  // a sentence names this many moves and counts the rest
	quotedLength = 40 // runes of a console line that a sentence quotes
)

// Describe says in one plain sentence what step i did; its Rule says why it was next. The sentence
// quotes the program's own names and output, so a view must still make it safe to show.
func (t *Trace) Describe(i int) string {
	t.mu.RLock()
	defer t.mu.RUnlock()
	step := t.step(i)
	effects := strings.Join(t.effects(step), " and ")
	subject, verb := t.action(step)
	switch {
	case effects == "":
		return strings.TrimSpace(subject+" "+verb) + "."
	case step.Kind == KindStatement || step.Kind == KindResume:
		return subject + " " + effects + "."
	default:
		return strings.TrimSpace(subject+" "+verb) + ", which " + effects + "."
	}
}

func (t *Trace) action(step Step) (subject, verb string) {
	if !step.Detail.IsZero() {
		var text Text
		for _, arg := range step.Detail.Args {
			text, _ = arg.(Text)
		}
		return strings.TrimSuffix(string(text), "."), ""
	}
	where := t.linePhrase(step.At)
	line := "L" + where[1:]
	task := t.briefTask(step.Task)
	switch step.Kind {
	case KindStart:
		if task.Queue == NoQueue {
			return "The " + task.String(), "starts"
		}
		return task.String(), "leaves " + task.Queue.Phrase() + " and runs"
	case KindResume:
		return line, "goes on"
	case KindAwait:
		name := t.stack(step.Index, 1)[0].Name
		if name == "" {
			name = "The async function"
		}
		return name, "pauses at the await on " + where
	case KindReturn:
		return task.String(), "returns"
	case KindPhase:
		return "The loop", "enters the " + step.Phase.String() + " phase"
	case KindWait:
		if step.Index > 0 && t.steps.at(step.Index-1).time.Milliseconds() == step.Time.Milliseconds() {
			return "The loop", "sleeps for less than 1 ms"
		}
		return "The loop", "sleeps until " + Millis(step.Time)
	case KindEnd:
		return "The run", "is over"
	default:
		return line, "runs"
	}
}

func (t *Trace) linePhrase(at Span) string { return linePhrase(at, t.files[at.File].Name) }

func (t *Trace) effects(step Step) (effects []string) {
	lines := &t.console.lines
	if first := t.console.count(step.Index - 1); first < lines.length && int(lines.at(first).step) == step.Index {
		if line := t.console.line(first, step.Index); line.Stream != Hint {
			effects = append(effects, "prints "+quote(line.Text))
		}
	}
	moves, count := t.movesAt(step.Index, namedMoves+1, t.briefTask)
	if step.Kind == KindStart && count > 0 && moves[0].Task.ID == step.Task {
		moves, count = moves[1:], count-1
	}
	name := func(m Move) string { return nameAt(step, m.Task.Label) }
	switch {
	case count > namedMoves:
		return append(effects, describeMove(moves[0], name(moves[0])+" and "+Count(count-1)+" more", step.Time))
	case count == namedMoves && moves[0].From == moves[1].From && moves[0].To == moves[1].To && moves[0].To != Waiting:
		return append(effects, describeMove(moves[0], name(moves[0])+" and "+name(moves[1]), step.Time))
	}
	for _, m := range moves {
		effects = append(effects, describeMove(m, name(m), step.Time))
	}
	return effects
}

// nameAt leaves out a label's line if it is the step's own.
func nameAt(step Step, l Label) string {
	if l.At.Line == step.At.Line && l.At.File == step.At.File {
		return l.Title()
	}
	return l.String()
}

func describeMove(m Move, what string, now time.Duration) string {
	switch {
	case m.To == NoQueue:
		return "removes " + what
	case m.To == Waiting && m.Task.Due.Milliseconds() > now.Milliseconds():
		return "leaves " + what + " waiting until " + Millis(m.Task.Due)
	case m.To == Waiting || m.To == Paused:
		return "leaves " + what + " waiting"
	case m.From == Waiting:
		return "moves " + what + " to " + m.To.Phrase()
	default:
		return "adds " + what + " to " + m.To.Phrase()
	}
}

func quote(text string) string {
	runes := 0
	for end := range text {
		if runes++; runes > quotedLength {
			return "“" + text[:end] + "…”"
		}
	}
	return "“" + text + "”"
}
