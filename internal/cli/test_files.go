package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evtui/evtui/internal/words"
)

// findTestFiles replaces each folder among paths with the test files in it. No path means the current folder.
func findTestFiles(paths []string) (files []string, err error) {
	named := len(paths) > 0
	if !named {
		paths = []string{"."}
	}
	for _, path := range paths {
		found := []string{path}
		if isFolder(path) {
			if found, err = testFilesIn(path, named); err != nil {
				return nil, err
			}
		}
		for _, file := range found {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// testFilesIn finds the scripts that are named as tests, or that declare some. A folder that was named, and has
// neither kind, is taken to hold plain scripts.
func testFilesIn(folder string, named bool) (tests []string, err error) {
	script := regexp.MustCompile(`\.[cm]?[jt]s$`)
	testName := regexp.MustCompile(`(^test[-.]|[-._](test|spec)\.)`)
	declares := regexp.MustCompile("['\"]node:test['\"]|(?m)^\\s*(describe|it|test)(\\.\\w+)*\\(\\s*['\"`]")
	var plain []string
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil:
			return err
		case entry.IsDir() && path != folder && (name == "node_modules" || strings.HasPrefix(name, ".")):
			return filepath.SkipDir
		case !entry.Type().IsRegular() || !script.MatchString(name) || strings.HasSuffix(name, ".d.ts"):
			return nil
		case testName.MatchString(name):
			tests = append(tests, path)
			return nil
		}
		text, err := os.ReadFile(path)
		if declares.Match(text) {
			tests = append(tests, path)
		} else if filepath.Dir(path) == filepath.Clean(folder) && named {
			plain = append(plain, path)
		}
		return err
	})
	if len(tests) == 0 {
		tests = plain
	}
	if err == nil && len(tests) == 0 {
		err = words.Error("test.none-found", quoted(folder))
	}
	return tests, err
}
