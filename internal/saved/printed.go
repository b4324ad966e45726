package saved

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evtui/evtui/model"
)

// scriptPath matches any system's absolute path of a script. A folder's name may have spaces, but does not end as the
// words before another path would.
const scriptPath = beforePath + `((?:[A-Za-z]:[/\\]+|/)(?:[^/\\'"\n]*[^/\\'"\s(\[=,:][/\\]+)+[^/\\'"\n]*?\.(?:[cm]?[jt]sx?|html?))\b`

var pathPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^/\\]*[/\\]+`) })

// printedFolders gives the folders to keep out of an export. Traces with no path may have run anywhere, on any system.
func printedFolders(path string, traces ...*model.Trace) folders {
	const mostBases = 16
	name := traces[0].File(0).Name
	around := path
	if _, err := os.Stat(name); path == "" && err == nil {
		around, _ = filepath.Abs(name)
	}
	f, bases, script := folders{}, map[string]bool{}, regexp.MustCompile(scriptPath)
	home, _ := os.UserHomeDir()
	home += string(filepath.Separator)
	for _, t := range traces {
		names := map[string]bool{}
		for _, id := range t.FileIDs() {
			names[filepath.ToSlash(t.File(id).Name)] = true
		}
		for piece := range t.Output() {
			if !strings.ContainsAny(piece.Text, `/\`) {
				continue
			}
			if len(home) > 2 && strings.Contains(piece.Text, home) {
				f[home] = "~/"
			}
			if path != "" {
				continue
			}
			for _, match := range script.FindAllStringSubmatch(piece.Text, -1) {
				if base := baseOf(match[2], names); base != "" && len(bases) < mostBases {
					bases[base] = true
				}
			}
		}
		maps.Copy(f, newFolders(t, around))
	}
	// A folder inside another has only a file of the same name, so the outer one goes last and replaces it.
	for _, base := range slices.Backward(slices.Sorted(maps.Keys(bases))) {
		maps.DeleteFunc(f, func(folder, _ string) bool { return strings.HasPrefix(folder, base) })
		parts := pathPart().FindAllString(base, -1)
		for n := len(parts); n > 1; n-- {
			f[strings.Join(parts[:n], "")] = strings.Repeat("../", len(parts)-n)
		}
	}
	return f
}

// baseOf gives the folder that one of some names counts from in a path, or "".
func baseOf(path string, names map[string]bool) (base string) {
	const longest = 512
	if len(path) > longest {
		return ""
	}
	for n, part := range pathPart().FindAllString(path, -1) {
		base += part
		rest := strings.NewReplacer(`\\`, "/", `\`, "/").Replace(path[len(base):])
		if n > 0 && (names[rest] || strings.HasPrefix(rest, "node_modules/")) {
			return base
		}
	}
	return ""
}
