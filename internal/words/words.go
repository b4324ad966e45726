// Package words turns facts into sentences. Nothing else in evtui holds prose.
//
// A language is a folder here, with a file for each area: the message "why.printed" is a line of
// en/why.txt. What a language lacks is said in English.
//
//	# A comment.
//	why.printed = Printed on {1}, in {2}.
//	why.started = {^1} started.
//	why.more[one] = and {1} more callback
//	why.more[other] = and {1} more callbacks
//	why.gap = ", "
//
// {1} is the first argument, and {^1} the same with a capital, unless it is the user's text. Arguments
// may come in any order. The first [model.Quantity] picks among plural forms, which stand on
// consecutive lines: =0, =1 and so on, then CLDR's zero, one, two, few, many and other. A message in
// double quotes is a Go string, which can hold spaces at its ends and line breaks.
//
// A message is read when it is first said, so a command pays only for what it says. The user's text
// comes out inert and on one line.
package words

import (
	"errors"

	"github.com/evtui/evtui/model"
)

// Short names for the commonest arguments.
type (
	// N is how many there are.
	N = model.Quantity
	// S is the user's text, or what has been said already.
	S = model.Text
)

// Say gives a message with its arguments filled in.
func Say(id string, args ...model.Arg) string { return Of(model.Fact{ID: id, Args: args}) }

// Count is Say for a message whose one argument is a quantity.
func Count(id string, n int) string { return Say(id, N(n)) }

// Error is Say as an error.
func Error(id string, args ...model.Arg) error { return errors.New(Say(id, args...)) }

// Failure gives the sentence of any error.
func Failure(err error) string { return Of(model.FactOf(err)) }

// Of words a fact, or any one argument: Of(model.Duration(d)) is "5 ms", and Of(model.Check) "the check queue".
func Of(arg model.Arg) string {
	w := newWriter(nil)
	defer w.release()
	w.arg(arg)
	return string(w.text)
}

// Numbering gives the number to show for each of a trace's marks. The nil Numbering shows them as they are.
type Numbering func(model.Mark) model.Mark

// Of gives the number to show for a mark.
func (n Numbering) Of(mark model.Mark) model.Mark {
	if n == nil || mark == model.MainScript {
		return mark
	}
	return n(mark)
}

// Sentence is text that knows where it names callbacks.
type Sentence struct {
	Text  string
	Marks []Mention // in order
}

// Mention is a "#3" that stands for a callback.
type Mention struct {
	Start, End int        // in bytes
	Mark       model.Mark // as shown
}

func (s Sentence) String() string { return s.Text }

// Tell is Of for a view that colours the marks, or numbers them in its own way.
func Tell(arg model.Arg, numbering Numbering) Sentence {
	w := newWriter(numbering)
	defer w.release()
	w.arg(arg)
	return Sentence{string(w.text), append([]Mention(nil), w.marks...)}
}

// Quote puts the start of the user's text in quotation marks.
func Quote(text string) model.Fact {
	const longest = 60
	return model.NewFact("text.quoted", clip(text, longest))
}

// List joins one or more things: "a, b and c".
func List(items ...model.Arg) model.Arg {
	switch len(items) {
	case 1:
		return items[0]
	case 2:
		return model.NewFact("text.and", items[0], items[1])
	}
	return model.NewFact("text.comma", items[0], List(items[1:]...))
}

// Join puts whole sentences one after another, and leaves out those that say nothing.
func Join(sentences ...model.Fact) (all model.Fact) {
	for _, next := range sentences {
		if all.IsZero() {
			all = next
		} else if !next.IsZero() {
			all = model.NewFact("text.sentences", all, next)
		}
	}
	return all
}

// First gives the first of the sentences that Join has put together.
func First(sentences model.Fact) model.Fact {
	for sentences.ID == "text.sentences" {
		sentences, _ = sentences.Args[0].(model.Fact) // a saved trace may have anything there
	}
	return sentences
}

// Alone makes a fact of one argument.
func Alone(arg model.Arg) model.Fact { return model.NewFact("text.verbatim", arg) }

// Rule gives a rule's sentence, or nothing for the zero Rule.
func Rule(rule model.Rule) model.Fact {
	if rule == 0 {
		return model.Fact{}
	}
	return Alone(rule)
}

// Line gives the text of a console line, which for a hint is evtui's own.
func Line(line model.Line) string {
	if line.Stream == model.Hint {
		return Of(line.Hint)
	}
	return line.Text
}

// QueueTitle is a queue's name on a pane.
func QueueTitle(q model.Queue) string { return Say("queue.title." + q.String()) }

// PhaseTitle is a phase's name on a pane.
func PhaseTitle(p model.Phase) string { return Say("phases.title." + p.String()) }
