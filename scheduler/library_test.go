package scheduler_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

// What the library prints and in which order is checked against recordings, in testdata/library.
// These tests cover what no real runtime does.

func TestWhatIsNotModelledSaysSo(t *testing.T) {
	for code, api := range map[string]string{
		`require('fs').watchFile('.')`:                                        "fs.watch",
		`require('fs').promises.symlink('a', 'b')`:                            "fs.promises.symlink",
		`const { exec } = require('child_process'); exec('x')`:                "child_process.exec",
		`console.log(require('cluster').schedulingPolicy)`:                    "cluster.schedulingPolicy",
		`require('node:test').run()`:                                          "run",
		`console.log(require('stream').Readable.from([]))`:                    "printed form of this Readable",
		`console.log({ at: require('http').createServer() })`:                 "printed form of this Server",
		`require('zlib').gzipSync('a', { strategy: 2 })`:                      "strategy option",
		`try { require('zlib').inflateRawSync('~') } catch (e) { e.message }`: "corrupt data",
		`require('crypto').createHash('sha3-256')`:                            "sha3-256",
		`require('crypto').pbkdf2Sync('', '', 1e9, 8, 'md5')`:                 "crypto.pbkdf2",
	} {
		stdout, _, end := tracetest.Run(t, pastedInput(t, "node", "try { "+code+" } catch {} console.log('went on')"))
		if stdout != "" || end.Reason != model.NotModelled || !strings.Contains(words.Of(end.Message), api) {
			t.Errorf("%s printed %q and ended with %q", code, stdout, words.Of(end.Message))
		}
	}
}

func TestEachVersionHasItsOwnNames(t *testing.T) {
	const code = `const fs = require('fs'), util = require('util')
		console.log(typeof fs.rm, typeof fs.F_OK, typeof util.isString, typeof require('stream').Readable.prototype.map, typeof structuredClone)`
	for runtime, want := range map[string]string{
		"node":   "function undefined undefined function function\n",
		"node24": "function number undefined function function\n",
		"node10": "undefined number function undefined undefined\n",
	} {
		if got, _, _ := tracetest.Run(t, pastedInput(t, runtime, code)); got != want {
			t.Errorf("%s printed %q, want %q", runtime, got, want)
		}
	}
}

func TestFilesStayInMemory(t *testing.T) {
	folder := tracetest.Folder(t, map[string]string{"data.txt": "real", ".env": "secret", "main.js": `const fs = require('fs')
		fs.appendFileSync(__dirname + '/data.txt', ' and more')
		fs.writeFileSync(__dirname + '/new.txt', '')
		console.log(fs.readFileSync(__dirname + '/data.txt', 'utf8'), fs.readFileSync('given.txt', 'utf8'))
		fs.rmSync(__dirname + '/data.txt')
		for (const name of [__dirname + '/.env', __dirname + '/../outside', 'missing.txt']) fs.readFile(name, (error) => console.log(error.code))`,
	})
	in := tracetest.Open(t, "node", filepath.Join(folder, "main.js"))
	in.Files = map[string]string{"given.txt": "given"}
	stdout, stderr, _ := tracetest.Run(t, in)
	if want := "real and more given\nENOENT\nENOENT\nENOENT\n"; stdout != want {
		t.Errorf("printed %q, want %q", stdout, want)
	}
	for _, hint := range []string{"hidden file", "outside its project", "--file 'missing.txt=TEXT'"} {
		if !strings.Contains(stderr, hint) {
			t.Errorf("no hint says %q in\n%s", hint, stderr)
		}
	}
	entries, _ := os.ReadDir(folder)
	if data, _ := os.ReadFile(filepath.Join(folder, "data.txt")); string(data) != "real" || len(entries) != 3 {
		t.Errorf("the disk now has %d files, and data.txt holds %q", len(entries), data)
	}
}

func TestPoolWorkIsSeenBeforeItsCallback(t *testing.T) {
	const code = `const fs = require('fs')
		fs.mkdir('made', () => console.log('callback'))
		for (const until = Date.now() + 20; Date.now() < until;);
		console.log(fs.existsSync('made'))`
	if got, _, _ := tracetest.Run(t, pastedInput(t, "node", code)); got != "true\ncallback\n" {
		t.Errorf("printed %q", got)
	}
}

func TestAnIdleServerWaitsForever(t *testing.T) {
	stdout, _, end := tracetest.Run(t, pastedInput(t, "node", `require('http').createServer().listen(80, () => console.log('up'))`))
	if stdout != "up\n" || end.Reason != model.WaitingForever || !strings.Contains(words.Of(end.Message), "server (line 1) is listening") {
		t.Errorf("printed %q and ended with %q", stdout, words.Of(end.Message))
	}
}

func TestOtherHostsAreSimulatedOrOutOfReach(t *testing.T) {
	in := pastedInput(t, "node", `require('net').connect(80, 'example.invalid').on('error', (error) => console.log(error.code))
		require('https').get('https://example.invalid/a', (response) => response.pipe(process.stdout))`)
	in.Responses = map[string]string{"https://example.invalid/a": "given"}
	if got, _, _ := tracetest.Run(t, in); got != "ENOTFOUND\ngiven" {
		t.Errorf("printed %q", got)
	}
}

func TestAKeyThatNobodyReadsCostsOnlyVirtualTime(t *testing.T) {
	const code = `const start = Date.now()
		require('crypto').pbkdf2('a', 'b', 1e9, 64, 'sha512', (error, key) => console.log(Date.now() - start > 60000))`
	if got, _, _ := tracetest.Run(t, pastedInput(t, "node", code)); got != "true\n" {
		t.Errorf("printed %q", got)
	}
}

func TestRandomBytesFollowTheSeed(t *testing.T) {
	run := func(seed uint64) string {
		in := pastedInput(t, "node", `console.log(crypto.randomUUID(), require('crypto').randomBytes(8))`)
		in.Seed = seed
		stdout, _, _ := tracetest.Run(t, in)
		return stdout
	}
	if first, again, other := run(1), run(1), run(2); first != again || first == other {
		t.Errorf("seed 1 gave %q and %q, and seed 2 gave %q", first, again, other)
	}
}

// Recordings cannot show this, as they may be made by a user whom no mode stops.
func TestFileModesHoldForAnOrdinaryUser(t *testing.T) {
	const code = `const fs = require('fs')
		fs.mkdirSync('dir')
		fs.writeFileSync('dir/file', 'made', { mode: 0o400 })
		const acts = [() => fs.readFileSync('dir/file'), () => fs.appendFileSync('dir/file', ''),
			() => fs.readdirSync('dir'), () => fs.writeFileSync('dir/new', '')]
		for (const mode of [0o700, 0o500, 0o100, 0o400]) {
			fs.chmodSync('dir', mode)
			console.log(acts.map((act) => { try { act(); return 'ok' } catch (error) { return error.code } }).join())
			fs.chmodSync('dir', 0o700)
			fs.rmSync('dir/new', { force: true })
		}`
	const want = "ok,EACCES,ok,ok\nok,EACCES,ok,EACCES\nok,EACCES,EACCES,EACCES\nEACCES,EACCES,ok,EACCES\n"
	if got, _, _ := tracetest.Run(t, pastedInput(t, "node", code)); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestMultipleResolvesStopsOnlyTheVersionsThatHaveIt(t *testing.T) {
	for runtime, stops := range map[string]bool{"node": false, "node24": true, "node10": true} {
		_, _, end := tracetest.Run(t, pastedInput(t, runtime, `process.on('multipleResolves', () => {})`))
		if (end.Reason == model.NotModelled) != stops {
			t.Errorf("%s ended with %q", runtime, words.Of(end.Message))
		}
	}
}
