package source

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evtui/evtui/model"
)

// readFile takes in a whole file, and decides its format as Node does.
func (u *Unit) readFile(code string, typed bool) (*Unit, error) {
	u.origin = position{1, 1}
	ext := strings.ToLower(path.Ext(u.Path))
	if ext == ".json" {
		u.Format, u.written, u.outline = JSON, indexLines(code), &outline{tokens: &tokens{src: code, list: []token{{}}}}
		return u, nil
	}
	lang := u.Dialect.languageOf(ext)
	lang.types = lang.types || typed
	u.read(hideShebang(code), lang)
	if u.refusal != nil {
		return nil, u.refusal
	}
	if u.Format = u.detectFormat(ext); u.Format == Module {
		if err := u.checkImportable(); err != nil {
			return nil, err
		}
	}
	if _, isBuilt := mapAddress(code); isBuilt && u.translated == nil && !u.Library {
		if u.translated = u.followMap(u.outline.tokens); u.translated == nil {
			u.Remark = model.NewFact("project.unmapped", model.Text(u.Name))
		}
	}
	return u, nil
}

// checkImportable refuses a file that the dialect can only require.
func (u *Unit) checkImportable() error {
	if ext := path.Ext(u.Path); u.Dialect.OnlyErasesTypes && hasJSX(ext) {
		message := `Unknown file extension "` + ext + `" for ` + u.Path
		return &LoadError{
			IsTypeError: true, Code: "ERR_UNKNOWN_FILE_EXTENSION", Message: message, Hint: model.NewFact("project.jsx", model.Text(message)),
		}
	}
	return nil
}

// read outlines the code, or sets u.refusal.
func (u *Unit) read(code string, lang language) {
	u.written = indexLines(code)
	u.rewritten = sync.OnceValue(u.rewriteWithProbes)
	ts := scanAs(code, lang.jsx)
	compiles := lang != language{}
	if !compiles && u.Dialect.Bundles && !u.Library {
		if _, compiles = ts.beyondJavaScript(); compiles {
			lang.jsx, ts = true, scanAs(code, true)
		}
	}
	refuse := func(offset int, message string, advice model.Fact) {
		u.refusal, u.outline = u.errorAt(offset, message), outlineOf(scan(""))
		if u.refusal.Advice.IsZero() {
			u.refusal.Advice = advice
		}
	}
	if i, found := ts.tooDeep(); found {
		refuse(int(ts.at(i).start), stackOverflow, model.NewFact("source.nested-brackets", model.Number(MaxNesting)))
		return
	}
	if compiles {
		if i, found := ts.tooLong(); found {
			refuse(int(ts.at(i).start), stackOverflow, model.NewFact("source.nested-tokens", model.Number(maxChain)))
			return
		}
		translated, fault, offset := u.compile(ts, lang)
		if translated == nil {
			refuse(offset, fault, model.Fact{})
			return
		}
		if u.Dialect.OnlyErasesTypes {
			if i := slices.IndexFunc(ts.list, func(t token) bool { return t.kind == tokenPunct && code[t.start] == '@' }); i >= 0 {
				refuse(int(ts.at(i).start), invalidToken, model.NewFact("project.decorator", model.Text(invalidToken)))
				return
			}
			if i, what := ts.unerasable(); what != "" {
				message := "TypeScript " + what + Unerasable
				refuse(int(ts.at(i).start), message, model.NewFact("source.unerasable", model.Text(message)))
				return
			}
		}
		u.translated, ts = translated, translated.js
	}
	u.outline = outlineOf(ts)
}
