package source

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// A translation ties the JavaScript that esbuild made to the TypeScript it came from.
type translation struct {
	js, written *tokens
	origins     []int // for each token of js, its token in written
}

// stripTypes translates TypeScript. Nothing is lowered, since lowering async
// code changes its ticks. A fault is returned with its offset.
func stripTypes(written *tokens, keepImports bool) (t *translation, fault string, offset int) {
	result := api.Transform(written.src, api.TransformOptions{
		TsconfigRaw:    fmt.Sprintf(`{"compilerOptions":{"verbatimModuleSyntax":%t}}`, keepImports),
		Loader:         api.LoaderTS,
		Target:         api.ESNext,
		Charset:        api.CharsetUTF8,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		LogLevel:       api.LogLevelSilent,
	})
	writtenLines := indexUTF16(written.src)
	if len(result.Errors) > 0 {
		first := result.Errors[0]
		if at := first.Location; at != nil {
			offset = writtenLines.offset(at.Line, 1) + at.Column
		}
		return nil, first.Text, offset
	}
	t = &translation{js: scan(string(result.Code)), written: written}
	t.origins = make([]int, len(t.js.list))
	if positions, err := sourcemap.Parse("", result.Map); err == nil { // an empty file has none
		jsLines := indexUTF16(t.js.src)
		for i, tok := range t.js.list {
			line, col := jsLines.position(int(tok.start))
			if _, _, line, col, ok := positions.Source(line, col-1); ok {
				t.origins[i] = written.tokenAt(writtenLines.offset(line, col+1))
			} else if i > 0 {
				t.origins[i] = t.origins[i-1]
			}
		}
	}
	t.restoreNames()
	return t, "", 0
}

// isOnlyTypeScript reports whether a text is valid TypeScript and not JavaScript.
func isOnlyTypeScript(ts *tokens) bool {
	parses := func(loader api.Loader) bool {
		return len(api.Transform(ts.src, api.TransformOptions{Loader: loader, LogLevel: api.LogLevelSilent}).Errors) == 0
	}
	_, tooLong := ts.tooLong()
	return !tooLong && parses(api.LoaderTS) && !parses(api.LoaderJS)
}

// indexUTF16 indexes text as a source map counts: in UTF-16 units, with two more line breaks.
func indexUTF16(text string) lineIndex {
	widened := []byte(text)
	for i, r := range text {
		if utf16.RuneLen(r) == 2 {
			copy(widened[i:], "éé")
		} else if r == '\u2028' || r == '\u2029' {
			copy(widened[i:], "  \n")
		}
	}
	return indexLines(string(widened))
}

// restoreNames undoes esbuild's numbering of shadowed names (x, x2), which a
// program could see. Enums and namespaces keep theirs: their code relies on it.
func (t *translation) restoreNames() {
	generated := map[string]bool{}
	for i := range t.written.list {
		if word := t.written.word(i); word == "enum" || word == "namespace" || word == "module" {
			generated[t.written.word(i+1)] = true
			for j := i + 2; t.written.word(j) == "." && t.written.word(j+2) != "="; j += 2 {
				generated[t.written.text(j+1)] = true
			}
		}
	}
	code := []byte(t.js.src)
	for i, tok := range t.js.list {
		name := t.written.word(t.origins[i])
		number, renamed := strings.CutPrefix(t.js.text(i), name)
		if tok.kind == tokenName && renamed && name != "" && !generated[name] && strings.Trim(number, "0123456789") == "" {
			t.js.list[i].end -= int32(len(number))
			copy(code[t.js.list[i].end:], strings.Repeat(" ", len(number)))
		}
	}
	t.js.src = string(code)
}

// writtenRange returns the written tokens that became the JavaScript tokens first to last.
func (t *translation) writtenRange(first, last int) (from, to int) {
	from = t.origins[min(first, len(t.origins)-1)]
	to = max(from, t.origins[min(last, len(t.origins)-1)])
	// Closing brackets and postfix operators have no position of their own.
	if ending := t.js.word(last); ending != t.written.word(to) && ending == t.written.word(t.written.after(to+1)-1) {
		to++
	}
	for i := from; i <= to; i = t.written.after(i) {
		if tok := t.written.at(i); tok.kind == tokenClose { // as in (x as T).y, whose brackets are gone
			from = min(from, int(tok.partner))
		}
		to = max(to, t.written.after(i)-1)
	}
	return from, to
}
