package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// notices returns the licences of Go and of every module in the target's binary.
func (t target) notices() ([]byte, error) {
	goRoot, err := t.goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const nameAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := t.goTool("list", "-deps", "-f", nameAndFolder, ".")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines("Go\t" + string(goRoot) + string(listed))))
	text := []byte("evtui includes the following software.\n")
	for _, module := range modules {
		name, folder, _ := strings.Cut(strings.TrimSpace(module), "\t")
		licences, err := licencesOf(name, folder)
		if err != nil {
			return nil, err
		}
		text = append(text, licences...)
	}
	return text, nil
}

// licencesOf returns each licence file at the top of a module's folder, under a heading.
// A module with none may not be shipped, so that is an error.
func licencesOf(module, folder string) ([]byte, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		if entry.IsDir() || !isLicence(entry.Name()) {
			continue
		}
		licence, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n======== %s: %s ========\n\n%s", module, entry.Name(), licence)
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence file", module)
	}
	return text, nil
}

func isLicence(name string) bool {
	return slices.ContainsFunc([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE", "PATENTS"}, func(prefix string) bool {
		return strings.HasPrefix(strings.ToUpper(name), prefix)
	})
}
