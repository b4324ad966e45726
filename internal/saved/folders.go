package saved

import (
	"cmp"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
)

// folders has the relative path for each absolute one around a program. Each ends in a separator, unless it is empty.
type folders map[string]string

// beforePath matches what may come before an absolute path.
const beforePath = `(^|[^\pL\pN_./\\-]|file:///??)`

func newFolders(t *model.Trace, path string) folders {
	f := folders{}
	var base string // that names count from; a program with no file has none
	if name := t.File(0).Name; filepath.IsAbs(name) {
		base = filepath.Dir(name)
	} else if path != "" {
		base, _ = os.Getwd()
	}
	f.add(base, base)
	if resolved, err := filepath.EvalSymlinks(base); err == nil {
		f.add(resolved, resolved)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil && path != "" {
		f.add(base, filepath.Dir(path))
		f.add(base, filepath.Dir(resolved))
	}
	for _, id := range t.FileIDs() {
		f.add(base, filepath.Dir(t.File(id).Name))
	}
	return f
}

// hider gives the function that rewrites a text.
func (f folders) hider() func(string) string {
	longestFirst := slices.SortedFunc(maps.Keys(f), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for i, folder := range longestFirst {
		longestFirst[i] = regexp.QuoteMeta(strings.ToValidUTF8(folder, "\uFFFD"))
	}
	pattern := regexp.MustCompile(beforePath + `(` + strings.Join(longestFirst, "|") + `)`)
	return func(text string) string {
		if len(f) == 0 || !strings.ContainsAny(text, `/\`) {
			return text
		}
		return pattern.ReplaceAllStringFunc(text, func(match string) string {
			parts := pattern.FindStringSubmatch(match)
			if strings.HasPrefix(parts[1], "file:") {
				parts[1] = ""
			}
			return parts[1] + f[parts[2]]
		})
	}
}

// add takes in a folder and all above it but the root, as paths and as parts of URLs.
func (f folders) add(base, folder string) {
	const separator = string(filepath.Separator)
	for ; filepath.IsAbs(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		relative, _ := filepath.Rel(base, folder) // on another drive, the folder is left out
		if relative += separator; relative == "."+separator || relative == separator {
			relative = ""
		}
		slashed := filepath.ToSlash(folder) + "/"
		for _, form := range []string{folder + separator, slashed, (&url.URL{Path: slashed}).EscapedPath()} {
			if _, known := f[form]; !known {
				f[form] = relative
			}
		}
	}
}
