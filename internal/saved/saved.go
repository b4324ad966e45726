// Package saved writes and opens .evtui files. Package model has the format; this one adds the words,
// and keeps the names of the author's folders out.
package saved

import (
	"bufio"
	"errors"
	"io"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Extension is what such a file's name ends in.
const Extension = ".evtui"

// Write saves a trace that has ended. The path is that of its main file, or empty if it had none.
func Write(w io.Writer, t *model.Trace, path string) error {
	err := t.Save(w, model.SaveOptions{Word: words.Of, Public: newFolders(t, path).hider()})
	if refusal, is := errors.AsType[*model.Problem](err); is {
		return words.Error("saved.cannot-save", refusal.Fact)
	}
	return err
}

// Starts reports whether what is about to be read is a saved trace.
func Starts(r *bufio.Reader) bool {
	head, _ := r.Peek(len(model.Signature)) // a failure comes again to whoever reads on
	return string(head) == model.Signature
}

// Read opens a saved trace. The name is for an error.
func Read(name string, r io.Reader) (*model.Trace, error) {
	t, err := model.Load(r, words.Knows)
	if refusal, is := errors.AsType[*model.Problem](err); is {
		return nil, words.Error("saved.cannot-open", words.S(name), refusal.Fact)
	}
	return t, err
}
