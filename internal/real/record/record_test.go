//go:build unix

package record

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

var usual = Options{Limit: recording.MaxEvents}

func onEachNode(t *testing.T, test func(t *testing.T, node string)) {
	for _, node := range tracetest.Nodes(t) {
		t.Run("", func(t *testing.T) { test(t, node) })
	}
}

func traceOf(t *testing.T, node, program string) *model.Trace {
	return recordIn(t, map[string]string{"main.js": program}, node, "main.js").Recording.Runs[0].Trace(recording.View{})
}

func lastLine(trace *model.Trace) model.Line {
	last := trace.Len() - 1
	return trace.Line(trace.LineCount(last)-1, last)
}

func TestACommandWithNoNodePassesThrough(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	cmd, out := exec.Command("sh", "-c", `cat; echo "$NODE_OPTIONS"; ls -ld "$TMPDIR"/*; exit 3`), new(bytes.Buffer)
	cmd.Stdin, cmd.Stdout, cmd.Env = strings.NewReader("in\n"), out, append(os.Environ(), "NODE_OPTIONS=--no-warnings")
	outcome, err := Run(cmd, usual)
	if lines := strings.Split(out.String(), "\n"); err != nil || outcome.Code != 3 || len(outcome.Recording.Runs) != 0 ||
		lines[0] != "in" || !strings.HasSuffix(lines[1], "preload.js --no-warnings") || !strings.HasPrefix(lines[2], "drwx------") {
		t.Errorf("%+v, %v, with the output %q", outcome, err, out)
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("it leaves %v", left)
	}
}

func TestASignalIsPassedOn(t *testing.T) {
	outcome, err := Run(exec.Command("sh", "-c", `trap 'exit 7' USR1; kill -USR1 $PPID; while :; do sleep 0.01; done`), usual)
	if err != nil || outcome.Code != 7 {
		t.Errorf("%+v, %v", outcome, err)
	}
}

func TestAProgramCannotTellThatItIsRecorded(t *testing.T) {
	const program = `
		console.log(Promise.resolve(1), Object.keys(require.cache).length, process.listenerCount('exit'), Error.stackTraceLimit)
		console.log(Object.keys(setImmediate(() => {})), require('util').promisify(setTimeout).name, process.getActiveResourcesInfo())
		const deep = () => { Promise.resolve().then(); deep() }
		try { deep() } catch (error) { console.log(error.name) }
		const store = new (require('async_hooks').AsyncLocalStorage)()
		store.run(5, async () => { await null; setTimeout(() => console.log(store.getStore())) })
		console.log(new Error().stack.replaceAll(__dirname, ''))`
	onEachNode(t, func(t *testing.T, node string) {
		plain := exec.Command(node, "main.js")
		plain.Dir = tracetest.Folder(t, map[string]string{"main.js": program})
		want, _ := plain.Output()
		cmd, got := exec.Command(node, "main.js"), new(bytes.Buffer)
		cmd.Dir, cmd.Stdout, cmd.Stderr = plain.Dir, got, new(bytes.Buffer)
		if outcome, err := Run(cmd, usual); err != nil || outcome.Code != 0 || got.String() != string(want) {
			t.Errorf("code %d, %v; it prints\n%s\nand not\n%s", outcome.Code, err, got, want)
		}
	})
}

func TestOutputIsKeptOnceHoweverItIsWritten(t *testing.T) {
	const program = `const { write, writeSync } = require('fs')
		console.log('a')
		writeSync(1, '62', null, 'hex')
		writeSync(1, Buffer.from('xcx'), 1, 1)
		writeSync(1, new Uint16Array([0x6478, 0x780a]), { offset: 1, length: 2 })
		require('util').promisify(write)(1, 'e\n').then(({ bytesWritten }) => console.log(bytesWritten))`
	onEachNode(t, func(t *testing.T, node string) {
		file, err := os.Create(t.TempDir() + "/out")
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		for _, stdout := range []io.Writer{file, new(bytes.Buffer)} {
			cmd := exec.Command(node, "-e", program)
			cmd.Stdout = stdout
			outcome, err := Run(cmd, usual)
			if err != nil {
				t.Fatal(err)
			}
			if got := stdoutOf(outcome.Recording.Runs[0].Trace(recording.View{})); !slices.Equal(got, []string{"a", "bcd", "e", "2"}) {
				t.Errorf("to a %T it keeps %q", stdout, got)
			}
		}
	})
}

func TestATestFilesReportsAreNotOutput(t *testing.T) {
	onEachNode(t, func(t *testing.T, node string) {
		rec := recordIn(t, map[string]string{"a.test.js": "require('node:test')('a', () => console.log('hi'))"}, node, "--test").Recording
		if got := stdoutOf(rec.Runs[rec.Usual()].Trace(recording.View{})); !slices.Equal(got, []string{"hi"}) {
			t.Errorf("it keeps %q", got)
		}
	})
}

func TestARecordingHoldsNoEnvironmentArgumentsOrFolders(t *testing.T) {
	t.Setenv("A_TOKEN", "hush-hush")
	onEachNode(t, func(t *testing.T, node string) {
		rec := recordIn(t, map[string]string{"main.js": "setTimeout(() => process.env.A_TOKEN)"}, node, "main.js", "--key=hush-hush").Recording
		index, _ := json.Marshal(rec)
		if all := string(index) + string(rec.Runs[0].Events); strings.Contains(all, "hush-hush") || strings.Contains(all, os.TempDir()) {
			t.Errorf("it holds %s", all)
		}
	})
}

func TestEachEndIsTold(t *testing.T) {
	onEachNode(t, func(t *testing.T, node string) {
		for program, want := range map[string]string{
			"process.kill(process.pid, 'SIGKILL')": "SIGKILL killed",
			"throw new Error('last')":              "nothing catches ends the process, with code 1",
			"process.exit(4)":                      "Line 1 ends the process",
			"":                                     "The run is over",
		} {
			trace := traceOf(t, node, "setTimeout(() => { console.log('last'); "+program+" })")
			if got := words.Describe(trace, trace.Len()-1, nil); !strings.Contains(got, want) || trace.Line(0, trace.Len()-1).Text != "last" {
				t.Errorf("%q ends with: %s", program, got)
			}
		}
	})
}

func TestPastTheLimitTheNewestPartIsKept(t *testing.T) {
	const limit = 1 << 20
	onEachNode(t, func(t *testing.T, node string) {
		cmd := exec.Command(node, "-e", `const held = setTimeout(() => {}, 1e6)
			;(async () => { for (let i = 0; i < 100000; i++) await i; console.log('done'); process.exit() })()`)
		outcome, err := Run(cmd, Options{Limit: limit})
		if err != nil {
			t.Fatal(err)
		}
		run := outcome.Recording.Runs[0]
		trace := run.Trace(recording.View{})
		waiting := trace.Queue(trace.Len()-1, model.Waiting, 1).Head
		if !run.Cut || len(run.Events) > limit || lastLine(trace).Text != "done" || trace.Line(0, 0).Stream != model.Hint {
			t.Errorf("%d bytes are kept, which end with %+v", len(run.Events), lastLine(trace))
		}
		if len(waiting) != 1 || waiting[0].At.Line != 1 {
			t.Errorf("the timer from the lost part is not waiting: %+v", waiting)
		}
	})
}

func TestAPlaceThatIsGuessedIsTaggedSo(t *testing.T) {
	onEachNode(t, func(t *testing.T, node string) {
		const program = "let p = Promise.resolve()\nfor (let i = 0; i < 20000; i++) p = p\n.then(() => 1)\n.then(() => 22)"
		outcome, err := Run(exec.Command(node, "-e", program), usual)
		if err != nil {
			t.Fatal(err)
		}
		trace := outcome.Recording.Runs[0].Trace(recording.View{})
		var tags []string
		for id := 2; id <= trace.TaskCount(); id++ {
			task := trace.Task(model.TaskID(id))
			if tags = append(tags, task.Tag); task.At.Line != int32(3+id%2) {
				t.Fatalf("task %d is placed on line %d", id, task.At.Line)
			}
		}
		if len(tags) != 40000 || tags[0] != "" || !slices.Contains(tags, model.TagInferred) {
			t.Errorf("of %d callbacks the first is tagged %q, and it may be that none is inferred", len(tags), tags[0])
		}
	})
}

func TestAToolsMadeUpModuleIsNotThePersons(t *testing.T) {
	sourceMap := `{"version":3,"sources":["env"],"sourcesContent":["setTimeout(tools)"],"mappings":"AAAA"}`
	code, _ := json.Marshal("setTimeout(() => {})\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)))
	onEachNode(t, func(t *testing.T, node string) {
		main := "require('vm').runInThisContext(" + string(code) + ", { filename: '/@tool/env' })"
		if files := recordIn(t, map[string]string{"main.js": main}, node, "main.js").Recording.Runs[0].Files; len(files) != 1 {
			t.Errorf("it holds %+v", files)
		}
	})
}

func TestASourceMapLeadsBack(t *testing.T) {
	const code, sourceMap = "setTimeout(() => {})\n//# sourceMappingURL=", `{"version":3,"sources":["app.ts"],"mappings":"AAEA"}`
	inline, _ := json.Marshal(code + "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)))
	onEachNode(t, func(t *testing.T, node string) {
		for name, main := range map[string]string{
			"on disk":     code + "main.js.map",
			"in vm":       "require('vm').runInThisContext(" + string(inline) + ", { filename: __dirname + '/app.ts' })",
			"in a loader": "module.__proto__._compile = module._compile; require.extensions['.ts'] = (m, file) => m._compile(" + string(inline) + ", file); require('./app.ts')",
		} {
			files := map[string]string{"main.js": main, "main.js.map": sourceMap, "app.ts": "type A = 1\n\nsetTimeout(() => {})\n"}
			trace := recordIn(t, files, node, "main.js").Recording.Runs[0].Trace(recording.View{})
			if at := trace.Task(2).At; at.Line != 3 || trace.File(at.File).Name != "app.ts" {
				t.Errorf("%s: the timer is on line %d of %s", name, at.Line, trace.File(at.File).Name)
			}
		}
	})
}
