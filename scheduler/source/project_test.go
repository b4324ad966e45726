package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// openTree writes files, where "-> target" makes a link, and opens app/src/main.js among them.
func openTree(t *testing.T, files map[string]string) (p *Program, top string) {
	t.Helper()
	dir := t.TempDir()
	files["app/src/main.js"] = "main"
	for name, text := range files {
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(text), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	p, err := Open(filepath.Join(dir, "app/src/main.js"))
	if err != nil {
		t.Fatal(err)
	}
	return p, strings.TrimSuffix(p.Project().Main, "/app/src/main.js")
}

func TestProjectShowsOnlyItsOwnPlainFiles(t *testing.T) {
	p, top := openTree(t, map[string]string{
		"secret.txt": "secret", "app-2/near.txt": "secret",
		"app/package.json": "{}", "app/data.txt": "data", "app/.env": "secret", "app/.git/config": "secret",
		"app/alias": "-> data.txt", "app/out": "-> ../secret.txt", "app/up": "-> ..", "app/env": "-> .env",
	})
	project := p.Project()
	for name, want := range map[string]error{
		"app/data.txt": nil, "app/alias": nil, "app/src": ErrIsDir, "app/none": fs.ErrNotExist,
		"secret.txt": ErrOutside, "app-2/near.txt": ErrOutside, "app/out": ErrOutside, "app/up/secret.txt": ErrOutside,
		"app/.env": ErrHidden, "app/.git/config": ErrHidden, "app/env": ErrHidden,
	} {
		if data, err := project.ReadFile(path.Join(top, name)); !errors.Is(err, want) || (string(data) == "data") != (want == nil) {
			t.Errorf("%s: %q, %v; want %v", name, data, err, want)
		}
	}
	list, _ := project.ReadDir(project.Root)
	var names []string
	for _, info := range list {
		names = append(names, info.Name())
	}
	if want := []string{"alias", "data.txt", "package.json", "src"}; !slices.Equal(names, want) {
		t.Errorf("listed %q, want %q", names, want)
	}
}

func TestFilesStayAsFirstReadUntilAReload(t *testing.T) {
	p, top := openTree(t, map[string]string{"app/src/data.txt": "old"})
	name := top + "/app/src/data.txt"
	_, _ = p.Project().ReadFile(name)
	if err := os.WriteFile(p.Project().native(name), []byte("new"), 0o644); err != nil {
		t.Fatal(err)
	}
	before, _ := p.Project().ReadFile(name)
	after, _ := p.WithText(p.Text).Project().ReadFile(name)
	if string(before) != "old" || string(after) != "new" {
		t.Errorf("read %q, then %q", before, after)
	}
}

func TestPipedProgramSeesOnlyItself(t *testing.T) {
	p, _ := FromBytes("project_test.go", []byte("piped"))
	project := p.Project()
	if data, _ := project.ReadFile(project.Main); string(data) != "piped" {
		t.Errorf("its own text is %q", data)
	}
	real, _ := filepath.Abs("project.go")
	for _, name := range []string{filepath.ToSlash(real), path.Join(project.Cwd, "project.go")} {
		if _, err := project.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestResolveAndLoad(t *testing.T) {
	p, top := openTree(t, map[string]string{
		"shared.js": "", "secret.json": "{}", ".config/tool.js": "", "notes.txt": "",
		"app/package.json":       `{"name": "app", "exports": "./src/a.js", "imports": {"#util/*": "./src/*.js", "#dep": "old"}}`,
		"app/src/a.js":           "",
		"app/src/a b.js":         "",
		"app/src/data.json":      "{}",
		"app/src/dir/index.js":   "",
		"app/src/disguised.js":   "-> ../../notes.txt",
		"app/.hidden.json":       "{}",
		"app/node_modules/old":   "-> .store/old",
		"node_modules/up/lib.js": "", "node_modules/up/package.json": `{"main": "lib"}`,
		"app/node_modules/.store/old/index.js": "",
		"app/node_modules/@s/dual/package.json": `{"exports": {".": {"browser": "./no.js", "import": "./m.mjs", "default": "./c.js"},
			"./x/*": "./lib/*.js", "./x/private/*": null}}`,
		"app/node_modules/@s/dual/m.mjs": "", "app/node_modules/@s/dual/c.js": "",
		"app/node_modules/@s/dual/lib/y.js": "", "app/node_modules/@s/dual/lib/private/z.js": "",
	})
	loader := Loader{Program: p, Dialect: Dialect{Default: CommonJS}}
	for request, want := range map[string]string{
		"require ./a":                "app/src/a.js",
		"require ./data":             "app/src/data.json",
		"require ./dir":              "app/src/dir/index.js",
		"require ../../shared":       "shared.js",
		"require app":                "app/src/a.js",
		"require #util/a":            "app/src/a.js",
		"require #dep":               "library app/node_modules/.store/old/index.js",
		"import up":                  "library node_modules/up/lib.js",
		"require @s/dual":            "library app/node_modules/@s/dual/c.js",
		"import @s/dual":             "library app/node_modules/@s/dual/m.mjs",
		"import @s/dual/x/y":         "library app/node_modules/@s/dual/lib/y.js",
		"import ./a%20b.js?v=1":      "app/src/a b.js",
		"import @s/dual/x/private/z": "ERR_PACKAGE_PATH_NOT_EXPORTED",
		"require @s/dual/c.js":       "ERR_PACKAGE_PATH_NOT_EXPORTED",
		"import #none":               "ERR_PACKAGE_IMPORT_NOT_DEFINED",
		"import ./a":                 "ERR_MODULE_NOT_FOUND",
		"import ./dir":               "ERR_UNSUPPORTED_DIR_IMPORT",
		"require none":               "MODULE_NOT_FOUND",
		"require ../../secret.json":  "ERR_ACCESS_DENIED",
		"require ../../notes.txt":    "ERR_ACCESS_DENIED",
		"require ./disguised.js":     "ERR_ACCESS_DENIED",
		"require ../.hidden.json":    "ERR_ACCESS_DENIED",
		"require ../../.config/tool": "ERR_ACCESS_DENIED",
	} {
		how, specifier, _ := strings.Cut(request, " ")
		file, err := loader.Resolve(Request{Specifier: specifier, From: p.Project().Main, Import: how == "import"})
		got := strings.TrimPrefix(file, top+"/")
		if err == nil {
			var u *Unit
			if u, err = loader.Load(file); err == nil && u.Library {
				got = "library " + got
			}
		}
		if refusal, ok := errors.AsType[*LoadError](err); ok {
			got = refusal.Code
		}
		if got != want {
			t.Errorf("%s: got %s (%v), want %s", request, got, err, want)
		}
	}
}

func TestPackageTypeOutranksSyntax(t *testing.T) {
	for declared, c := range map[string]struct {
		code string
		want Format
	}{"module": {"require('a')", Module}, "commonjs": {"import 'a'", CommonJS}} {
		p, _ := openTree(t, map[string]string{"app/package.json": `{"type": "` + declared + `"}`})
		if u, _ := p.WithText(c.code).Main(Dialect{Default: CommonJS}); u.Format != c.want {
			t.Errorf("%s gives format %d", declared, u.Format)
		}
	}
}

func TestCommonJSExports(t *testing.T) {
	_, u := mainUnit(t, "a.js", `exports.a = module.exports['b'] = 1; other.exports.no = 1; exports.no()
		Object.defineProperty(exports, "c", {}); __exportStar(require("x"), exports)
		module.exports = { d, ...require("y"), e: f(1), no }`)
	names, reexports := u.exports()
	if !slices.Equal(names, []string{"a", "b", "c", "d", "e"}) || !slices.Equal(reexports, []string{"y"}) {
		t.Errorf("got %q and %q", names, reexports)
	}
}
