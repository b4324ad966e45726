package saved

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/model"
)

func wantPublic(t *testing.T, printed, want string) {
	t.Helper()
	opened := load(t, save(t, tracetest.Trace(t, tracetest.Named(t, "node", "app.js", "console.log("+strconv.Quote(printed)+")"))))
	public, err := Public(opened, "")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range public.Lines(model.Stdout, 0) {
		if hidden := Hider("", opened)(printed); line.Text != want || hidden != want {
			t.Errorf("%s becomes %s and %s, want %s", printed, line.Text, hidden, want)
		}
		return
	}
	t.Error("nothing is printed")
}

func TestAnExportOfASavedTraceFindsItsFolderInWhatItPrinted(t *testing.T) {
	for printed, want := range map[string]string{
		"at f (/home/ann/my app/app.js:3:1) lacks '/home/ann/my app/a.txt'": "at f (app.js:3:1) lacks 'a.txt'",
		"GET /users failed at /home/ann/x/app.js in /home/ann/data/":        "GET /users failed at app.js in ../data/",
		"file:///Users/ann/my%20app/app.js:1":                               "app.js:1",
		`at C:\Users\ann\x\app.js:1 and C:\Users\ann\x\lib\b.js`:            `at app.js:1 and lib\b.js`,
		`{ path: 'C:\\Users\\ann\\app.js' }`:                                "{ path: 'app.js' }",
		"at /home/ann/x/node_modules/p/app.js:1":                            "at node_modules/p/app.js:1",
		"/home/ann/x/old/app.js /home/ann/x/app.js":                         "old/app.js app.js",
		"GET /app.js, /api/users and https://a.test/js/app.js":              "GET /app.js, /api/users and https://a.test/js/app.js",
	} {
		wantPublic(t, printed, want)
	}
}

func TestAnExportOfASavedTraceHidesTheFoldersOfWhoeverMakesIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(home)
	data := filepath.Join(home, "data.txt")
	wantPublic(t, data, "~/data.txt")
	if err := os.WriteFile("app.js", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantPublic(t, data, "data.txt")
}
