package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// messagesOf gives the number of arguments that each message of a language takes.
func messagesOf(t *testing.T, folder string) map[string]int {
	messages := map[string]int{}
	names, _ := fs.Glob(files, folder+"/*.txt")
	for _, name := range names {
		text, _ := fs.ReadFile(files, name)
		area, previous := strings.TrimSuffix(path.Base(name), ".txt"), ""
		for line := range strings.Lines(string(text)) {
			f, ok := parseForm(line)
			_, seen := messages[f.id]
			switch {
			case line == "\n" || line[0] == '#':
				previous = ""
				continue
			case !ok || !strings.HasPrefix(line, area+"."):
				t.Errorf("%s: not a message of this area: %s", name, line)
			case seen && (f.plural == "" || f.id != previous):
				t.Errorf("%s: %s stands twice", name, f.id)
			}
			messages[f.id], previous = max(messages[f.id], slotsOf(f.pattern)), f.id
		}
	}
	return messages
}

func slotsOf(pattern string) (most int) {
	for pattern != "" {
		var s slot
		_, s, pattern = nextSlot(pattern)
		most = max(most, s.number)
	}
	return most
}

// use is a string in evtui's source that may be an id.
type use struct {
	text, where string
	certain     bool // it is given to a function that takes an id
	args        int  // -1 if unknown
}

func usesInSource(t *testing.T) (uses []use) {
	root := os.DirFS("../..")
	quoted := regexp.MustCompile(`(?:'|\{\{)([a-z]+\.[a-z0-9./-]*)['}]`)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			text, _ := fs.ReadFile(root, name)
			uses = append(uses, usesInGo(t, name, text)...)
		case strings.HasSuffix(name, ".js") && strings.Contains(name, "/js/"), name == "tui/film/page.html":
			text, _ := fs.ReadFile(root, name)
			for _, match := range quoted.FindAllSubmatch(text, -1) {
				uses = append(uses, use{text: string(match[1]), where: name, args: -1})
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

func usesInGo(t *testing.T, name string, text []byte) (uses []use) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	calls := map[ast.Expr]*ast.CallExpr{} // by first argument
	ast.Inspect(file, func(node ast.Node) bool {
		if call, is := node.(*ast.CallExpr); is && len(call.Args) > 0 {
			calls[call.Args[0]] = call
		}
		literal, is := node.(*ast.BasicLit)
		if !is || literal.Kind != token.STRING {
			return true
		}
		u := use{where: name, args: -1}
		u.text, _ = strconv.Unquote(literal.Value)
		if call := calls[literal]; call != nil {
			switch strings.TrimPrefix(string(text[call.Fun.Pos()-1:call.Fun.End()-1]), "model.") {
			case "NewRule", "FindRule":
				u.text, u.certain = "rule."+u.text, true
			case "words.Say", "words.Count", "words.Error", "Say", "NewFact", "NewProblem", "a.say", "a.remark", "fact", "w.say":
				if u.certain = true; !call.Ellipsis.IsValid() {
					u.args = len(call.Args) - 1
				}
			}
		}
		uses = append(uses, u)
		return true
	})
	return uses
}

// An id is any string that starts with an area's name and a dot. One that ends in a dot stands for
// all the messages that it starts.
func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	messages, areas, used := messagesOf(t, english), map[string]bool{}, map[string]bool{}
	for id := range messages {
		area, _, _ := strings.Cut(id, ".")
		areas[area] = true
	}
	looksLikeID := regexp.MustCompile(`^[a-z]+\.[a-z0-9./-]*$`)
	for _, u := range usesInSource(t) {
		area, name, _ := strings.Cut(u.text, ".")
		isFile := slices.Contains([]string{"js", "mjs", "ts", "go", "json", "html", "txt", "md"}, name)
		if !u.certain && (!areas[area] || isFile || !looksLikeID.MatchString(u.text)) || u.text == "rule." {
			continue
		}
		found := false
		for id, args := range messages {
			if id == u.text || strings.HasSuffix(u.text, ".") && strings.HasPrefix(id, u.text) {
				used[id], found = true, true
				if u.args >= 0 && u.args != args {
					t.Errorf("%s: %s takes %d arguments, and is given %d", u.where, id, args, u.args)
				}
			}
		}
		if !found {
			t.Errorf("%s: %s is not in the catalogue", u.where, u.text)
		}
	}
	for id := range messages {
		if !used[id] {
			t.Errorf("nothing says %s", id)
		}
	}
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	folders, _ := files.ReadDir(".")
	for _, folder := range folders {
		messages, c := messagesOf(t, folder.Name()), newCatalogue(files, folder.Name())
		for id, args := range messagesOf(t, english) {
			if own, has := messages[id]; !has || own != args || !c.load(id) {
				t.Errorf("%s: %s is missing, has a plural form that the language lacks, or takes other arguments", folder.Name(), id)
			}
		}
	}
}
