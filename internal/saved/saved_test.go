package saved

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evtui/evtui/internal/export"
	"github.com/evtui/evtui/internal/tracetest"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
)

const header = model.Signature + "\x01"

func pack(records ...[]byte) []byte {
	file := bytes.NewBufferString(header)
	packer, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
	for _, r := range records {
		_, _ = packer.Write(r)
	}
	_ = packer.Close()
	return file.Bytes()
}

func unpack(t testing.TB, file []byte) []byte {
	t.Helper()
	unpacker, err := gzip.NewReader(bytes.NewReader(file[len(header):]))
	if err != nil {
		t.Fatal(err)
	}
	records, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// record writes one as docs/evtui-format.md says. A field is an int or a string.
func record(kind uint64, fields ...any) []byte {
	var body []byte
	for _, field := range fields {
		if text, is := field.(string); is {
			body = append(binary.AppendUvarint(body, uint64(len(text))), text...)
		} else {
			body = binary.AppendUvarint(body, uint64(field.(int)))
		}
	}
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, kind), uint64(len(body))), body...)
}

// The numbers of the names that byHand defines.
const start, script, task, microtasks, stdout, finished, fact, detail, unheardOf = 1, 2, 3, 4, 5, 6, 7, 8, 9

// byHand is a file from another writer: a script that prints a line, with more records before its end.
func byHand(more ...[]byte) []byte {
	var records [][]byte
	for name := range strings.FieldsSeq("start script task microtasks stdout finished fact detail unheard-of") {
		records = append(records, record(1, name))
	}
	records = append(records, record(2, "mine", 0, "Mine 1", "1.0", 1, 1, task, 1, microtasks), record(3, "main"),
		record(4, 0, "a.js", "log('hi')"), record(9, "script"), record(14, 1), record(11, 0, start, script, 0, 0, 0, 0, 1),
		record(17, stdout, "hi", 1))
	return pack(append(append(records, more...), record(20, finished))...)
}

func asText(t testing.TB, trace *model.Trace) string {
	var text strings.Builder
	if err := export.Write(&text, trace, export.Text, trace.Len()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestWhatCameLaterIsPassedOver(t *testing.T) {
	want := asText(t, load(t, byHand()))
	if !strings.Contains(want, "a.js on Mine 1") || !strings.Contains(want, "> hi") {
		t.Fatal(want)
	}
	for name, more := range map[string][]byte{
		"a kind of record": record(900, "new", 1),
		"a field":          record(4, 0, "a.js", "log('hi')", 0, "new", 1),
		"a kind of remark": append(record(6, fact, 0, "step.ends", "Ends."), record(12, unheardOf, 1)...),
	} {
		if got := asText(t, load(t, byHand(more))); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestAnUnknownMessageOrRuleSaysWhatWasSaved(t *testing.T) {
	const said = "It was \x1b[2Jso."
	for name, terms := range map[string][]any{
		"an id":             {fact, 0, "gone.for-good"},
		"an id inside":      {fact, 2, "text.verbatim", fact, 0, "gone.for-good"},
		"a kind of term":    {fact, 2, "text.verbatim", unheardOf, 0, ""},
		"too few arguments": {fact, 0, "text.verbatim"},
	} {
		trace := load(t, byHand(record(6, append(terms, said)...), record(12, detail, 1)))
		if got := words.Of(trace.Step(0).Detail); got != "It was ␛[2Jso." {
			t.Errorf("%s gives %q", name, got)
		}
	}
	trace := load(t, byHand(record(5, "gone.for-good", said), record(14, 1, 1), record(11, 0, start, script, 1, 0, 0, 0, 2)))
	if got := words.Explain(trace, 1, nil); got.Rule.Text != "It was ␛[2Jso." || !got.FirstUse || trace.Step(1).Rule.ID() != "gone.for-good" {
		t.Errorf("an unknown rule gives %v", got)
	}
}

// A name in a released file stands for ever, whatever becomes of its constant.
func TestEveryNameOfVersion1Loads(t *testing.T) {
	const next = unheardOf + 1
	for names, use := range map[string][]byte{
		"statement resume await return fold phase wait event end":                              record(11, 0, next, script),
		"script timers pending idle/prepare poll check close task microtasks render idle exit": append(record(14, 1, 1), record(11, 0, start, next, 0, 0, 0, 0, 2)...),
		"ticks microtasks timers pending io check close tasks frames waiting paused":           record(16, 1, next),
		"stdout stderr":      record(17, next, "a"),
		"callback top-level": record(7, "f", next),
		"race never-settles": record(18, next),
		"scheduling unprompted listening rejecting throwing": record(15, 1, next),
	} {
		for name := range strings.FieldsSeq(names) {
			everything(t, load(t, byHand(record(1, name), use)), 1)
		}
	}
}

func TestRefusals(t *testing.T) {
	sound := byHand()
	flipped := slices.Clone(sound)
	flipped[len(flipped)-6] ^= 1
	// Task 2 is made ready while it runs, by itself.
	ownCause := slices.Concat(record(14, 1, 1), record(11, 0, start, script, 0, 0, 0, 0, 2), record(1, "statement"),
		record(11, 0, unheardOf+1, script, 0, 0, 0, 0, 2), record(16, 2, microtasks))
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("console.log(1)"), "not a trace"},
		{flipped, "is damaged."},
		{append(slices.Clone(sound), "and more, and more"...), "is damaged."},
		{pack(record(1, "finished"), record(20, 1)), "damaged, at record 2"},
		{byHand(record(16, 7, microtasks)), "damaged, at record 17"},
		{byHand(ownCause), "damaged"},
		{[]byte(model.Signature + "\x03"), "newer evtui wrote it, in version 3"},
		{byHand(record(16, 1, unheardOf)), "does not know “unheard-of”"},
		{pack(binary.AppendUvarint([]byte{99}, 1<<40)), "limit of 256 MiB"},
		{pack(slices.Repeat([][]byte{record(99, strings.Repeat("\x00", 1<<20))}, 257)...), "limit of 256 MiB"},
		{pack(bytes.Repeat(record(1, "a"), 100_001)), "limit of 100,000 for records of kind 1"},
	} {
		if _, err := Read("a.evtui", bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	for length := range sound {
		if _, err := Read("a.evtui", bytes.NewReader(sound[:length])); err == nil || err.Error() != "cannot open a.evtui: it is cut short." {
			t.Errorf("%d bytes: %v", length, err)
		}
	}
}

func TestNoAbsolutePathIsSaved(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "private place")
	if err := os.CopyFS(folder, os.DirFS("testdata/sample")); err != nil {
		t.Fatal(err)
	}
	for name, code := range map[string]string{
		"main.js": string(readFile(t, "testdata/sample/main.js")), "broken.js": "let 1", "barred.js": "require('./.hidden.js')", ".hidden.js": "",
		"imports.mjs": "await import(import.meta.dirname + '/pause.js'); import(import.meta.url + 'x').catch(() => {})",
		"named.js":    "setTimeout({ [__filename]() {} }[__filename])",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	for _, name := range []string{"main.js", "broken.js", "barred.js", "imports.mjs", "named.js"} {
		for _, path := range []string{name, filepath.Join(folder, name)} {
			in := tracetest.Open(t, "node", path)
			var file bytes.Buffer
			if err := Write(&file, tracetest.Trace(t, in), in.Program.Path); err != nil {
				t.Fatal(err)
			}
			trace, printed := load(t, file.Bytes()), 0
			for piece := range trace.Output() {
				printed += strings.Count(piece.Text, "private")
			}
			if records := unpack(t, file.Bytes()); bytes.Count(records, []byte("private")) != printed || trace.File(0).Name != name {
				t.Errorf("%s is saved as %q", path, records)
			}
		}
	}
}

// FuzzRead changes the records of sound files. Whatever loads must be safe to read, word, export and save.
func FuzzRead(f *testing.F) {
	f.Add(unpack(f, byHand()))
	f.Add(unpack(f, readFile(f, "testdata/version-1.evtui")))
	for _, run := range [][2]string{{"node10", "two-timers"}, {"browser", "real-click"}, {"node", "await-splits"}, {"node", "let 1"}} {
		f.Add(unpack(f, save(f, tracetest.Record(f, run[0], run[1]))))
	}
	f.Fuzz(func(t *testing.T, records []byte) {
		trace, err := Read("a.evtui", bytes.NewReader(tracetest.Packed(records)))
		if err != nil {
			return
		}
		everything(t, trace, 1+trace.Len()/100)
		if text := asText(t, trace); strings.ContainsAny(text, "\x1b\a\r") {
			t.Errorf("the text can act on a terminal: %q", text)
		}
		load(t, save(t, trace))
	})
}
