package saved

import (
	"bytes"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Hider gives a function that turns the absolute paths around a program into relative ones.
func Hider(t *model.Trace, path string) func(string) string { return newFolders(t, path).hide }

// Public gives a trace that has ended with no absolute path around its program, not even in what that printed.
func Public(t *model.Trace, path string) (*model.Trace, error) {
	f := newFolders(t, path)
	if len(f.relative) == 0 {
		return t, nil
	}
	var file bytes.Buffer
	if err := t.Save(&file, model.SaveOptions{Word: words.Of, Public: f.hide, OutputToo: true}); err != nil {
		return nil, err
	}
	return model.Load(&file, words.Knows)
}
