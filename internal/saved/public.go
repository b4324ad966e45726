package saved

import (
	"bytes"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// Hider gives a function that turns the absolute paths around a program into relative ones. The path is that of its
// main file, or empty if that is not known.
func Hider(path string, traces ...*model.Trace) func(string) string {
	return printedFolders(path, traces...).hider()
}

// Public gives a trace that has ended with no absolute path around its program, not even in what that printed.
func Public(t *model.Trace, path string) (*model.Trace, error) {
	f := printedFolders(path, t)
	if len(f) == 0 {
		return t, nil
	}
	var file bytes.Buffer
	if err := t.Save(&file, model.SaveOptions{Word: words.Of, Public: f.hider(), OutputToo: true}); err != nil {
		return nil, err
	}
	return model.Load(&file, words.Knows)
}
