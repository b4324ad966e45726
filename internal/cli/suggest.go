package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/presets"
)

const listedNames = 8 // an error lists the valid names if there are no more than this

// unknown is the error for a name that is not among the known ones. The message id says of what.
func unknown(id, name string, known []string) error {
	message := model.NewFact(id, quoted(name))
	match, isClose := nearest(name, known)
	switch {
	case isClose:
		message = words.Join(message, model.NewFact("cli.did-you-mean", quoted(match)))
	case len(known) > listedNames:
		message = words.Join(message, model.NewFact("cli.nearest", quoted(match)))
	}
	if len(known) <= listedNames {
		message = words.Join(message, model.NewFact("cli.choose-from", words.S(strings.Join(known, ", "))))
	}
	return errors.New(words.Of(message))
}

// nearest gives the known name that takes the fewest edits to reach, and whether that is few
// enough for a slip of the hand. A name that holds the other counts as close.
func nearest(name string, known []string) (match string, isClose bool) {
	const longest = 100 // runes compared
	typed := []rune(strings.ToLower(name))
	typed = typed[:min(len(typed), longest)]
	tolerance, best := max(2, len(typed)/3), -1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := editDistance(typed, []rune(lower))
		if len(typed) > 2 && strings.Contains(lower, string(typed)) {
			distance = min(distance, 2)
		}
		if best < 0 || distance < best {
			match, best = candidate, distance
		}
	}
	return match, best >= 0 && best <= tolerance && best < len(typed)
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// cannotOpen words a failure to read the program, and guesses what was meant by a missing file.
func cannotOpen(cmd *cobra.Command, path string, err error) error {
	var pathError *fs.PathError
	if !errors.As(err, &pathError) {
		return err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return words.Error("cli.cannot-read", quoted(path), words.S(pathError.Err.Error()))
	}
	if _, isPreset := presets.Find(path); isPreset {
		return words.Error("cli.missing.preset", quoted(path), words.S(path))
	}
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a missing folder has no suggestions
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if match, isClose := nearest(name, names); isClose {
		return words.Error("cli.missing.near", quoted(path), quoted(dir+match))
	}
	if match, isClose := nearest(path, commandNames(cmd)); isClose && !cmd.HasParent() {
		return words.Error("cli.missing.command", quoted(path), words.S(match))
	}
	return words.Error("cli.missing.file", quoted(path))
}

// explainFlagError words a bad number plainly, and adds the nearest flag to an unknown one.
func explainFlagError(cmd *cobra.Command, err error) error {
	var invalid *pflag.InvalidValueError
	var number *strconv.NumError
	if errors.As(err, &invalid) && errors.As(err, &number) && invalid.GetFlag().Value.Type() != "bool" {
		return words.Error("cli.flag.number", words.S(invalid.GetFlag().Name), quoted(invalid.GetValue()))
	}
	var missing *pflag.NotExistError
	if errors.As(err, &missing) {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		slices.Sort(names)
		if match, isClose := nearest(missing.GetSpecifiedName(), names); isClose {
			return words.Error("cli.flag.near", flagFault(err), words.S(match))
		}
	}
	return words.Error("cli.flag.see-help", flagFault(err), words.S(cmd.CommandPath()))
}

// flagFault tells of one of pflag's errors, which are English.
func flagFault(err error) model.Fact {
	if missing, is := errors.AsType[*pflag.NotExistError](err); is {
		dashes := "--"
		if missing.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		return model.NewFact("cli.flag.unknown", words.S(dashes+missing.GetSpecifiedName()))
	}
	if bare, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		return model.NewFact("cli.flag.no-value", words.S(bare.GetFlag().Name))
	}
	if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		return model.NewFact("cli.flag.invalid", quoted(invalid.GetValue()), words.S(invalid.GetFlag().Name), model.FactOf(invalid.Unwrap()))
	}
	return model.FactOf(err)
}
