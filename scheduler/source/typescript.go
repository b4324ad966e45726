package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// A language is what a file may hold besides JavaScript.
type language struct{ types, jsx bool }

// languageOf goes by a file's extension.
func (d Dialect) languageOf(ext string) language {
	jsx := hasJSX(ext) && !d.OnlyErasesTypes
	return language{types: ext == ".ts" || ext == ".mts" || ext == ".cts" || ext == ".tsx" && jsx, jsx: jsx}
}

// transformOptions lowers only decorators and JSX, since lowering async code changes its ticks.
func (u *Unit) transformOptions(lang language, settings compilerOptions) api.TransformOptions {
	options := api.TransformOptions{
		TsconfigRaw: fmt.Sprintf(`{"compilerOptions":{"verbatimModuleSyntax":%t,"experimentalDecorators":%t}}`,
			u.Dialect.OnlyErasesTypes, settings.ExperimentalDecorators),
		Loader: map[language]api.Loader{
			{}: api.LoaderJS, {jsx: true}: api.LoaderJSX, {types: true}: api.LoaderTS, {types: true, jsx: true}: api.LoaderTSX,
		}[lang],
		Sourcefile:      path.Base(u.Path),
		Target:          api.ESNext,
		Supported:       map[string]bool{"decorators": false},
		Charset:         api.CharsetUTF8,
		Sourcemap:       api.SourceMapExternal,
		SourcesContent:  api.SourcesContentExclude,
		LogLevel:        api.LogLevelSilent,
		JSXFactory:      settings.JSXFactory,
		JSXFragment:     settings.JSXFragmentFactory,
		JSXImportSource: settings.JSXImportSource,
		JSXSideEffects:  true,
	}
	switch mode := strings.ToLower(settings.JSX); {
	case mode == "react":
	case u.Dialect.Settings == TSConfig:
		options.JSX, options.JSXDev = api.JSXAutomatic, !u.Dialect.Production
	case mode == "preserve":
		options.JSX = api.JSXPreserve
	case mode != "":
		options.JSX, options.JSXDev = api.JSXAutomatic, mode == "react-jsxdev"
	}
	return options
}

// compile translates TypeScript, JSX and decorators. A fault is returned with its offset.
func (u *Unit) compile(ts *tokens, lang language) (t *translation, fault string, offset int) {
	settings := u.program.optionsFor(u.Path, u.Dialect.Settings)
	if u.Dialect.Settings == TSConfig && settings.EmitDecoratorMetadata {
		settings.ExperimentalDecorators = true
	}
	result := api.Transform(ts.src, u.transformOptions(lang, settings))
	if len(result.Errors) > 0 && u.Dialect.Settings == NoSettings { // nothing says which kind of decorator it has
		result = api.Transform(ts.src, u.transformOptions(lang, compilerOptions{ExperimentalDecorators: true}))
	}
	written := newOriginal(u.Path, ts)
	written.file = u.File
	if len(result.Errors) > 0 {
		first := result.Errors[0]
		if at := first.Location; at != nil {
			offset = written.units.offset(at.Line, 1) + at.Column
		}
		return nil, first.Text, offset
	}
	t = &translation{js: scan(string(result.Code)), originals: []*original{written}}
	if m := parseMap(result.Map, "", nil); m != nil {
		t.follow(m, func(string) *original { return written })
	} else { // an empty file has none
		t.origins = slices.Repeat([]origin{{in: written}}, len(t.js.list))
	}
	t.restoreNames(written)
	t.hideDecorating(written)
	if settings.ExperimentalDecorators {
		t.corrections = t.correctDecorators(written, settings.EmitDecoratorMetadata, u.Dialect.Quirks)
	}
	return t, "", 0
}

// hideDecorating counts as the compiler's own the statements that apply decorators and set up a decorated
// class. They start with a name that it made up, as do those that use the class or its private members.
func (t *translation) hideDecorating(written *original) {
	for i := 0; t.hasHelp && i < len(t.js.list); i++ {
		name := i
		if t.js.word(i) == "var" {
			name++
		}
		word, next := t.js.word(name), t.js.word(name+1)
		isUse := next == "." || strings.HasPrefix(word, "__private") && word != "__privateAdd"
		if strings.HasPrefix(word, "_") && !written.names[word] && !isUse && t.js.at(i).newline {
			t.origins[i].isHelp = true
		}
	}
}

// correctDecorators gives the insertions that make experimental decorators act as they do on a runtime.
func (t *translation) correctDecorators(written *original, emitsTypes bool, quirks Quirks) (list []insertion) {
	decorated := map[int]bool{}
	for i := range written.list {
		if written.word(i) == "@" && quirks.AssignsDecoratedFields {
			name := written.chainEnd(i + 1)
			for slices.Contains(modifiers, written.word(name)) && written.at(name+1).kind == tokenName {
				name++
			}
			decorated[name] = true
		}
	}
	js := t.js
	for i, tok := range js.list {
		startsMember := slices.Contains([]string{"{", "}", ";", "static"}, js.word(i-1))
		switch word, next := js.word(i), js.word(i+1); {
		case word == "__decorateClass" && next == "(" && emitsTypes:
			list = append(list, insertion{int(tok.start), wrapsLater, HelperName + ".untyped()||"})
		case decorated[t.origins[i].token] && word == written.word(t.origins[i].token) && startsMember && (next == ";" || next == "="):
			// The field gives way to a private one that nothing reads.
			text := fmt.Sprintf("#%s_%d", ProbeName, i)
			if next == "=" {
				list = append(list, insertion{int(tok.start), wrapsLater, text + "=this."})
			} else {
				list = append(append(list, insertion{int(tok.start), probes, text}), hide(&tok)...)
			}
		}
	}
	return list
}

// isOnlyTypeScript reports whether a text is valid TypeScript and not JavaScript.
func isOnlyTypeScript(ts *tokens) bool {
	parses := func(loader api.Loader) bool {
		return len(api.Transform(ts.src, api.TransformOptions{Loader: loader, LogLevel: api.LogLevelSilent}).Errors) == 0
	}
	_, tooLong := ts.tooLong()
	return !tooLong && parses(api.LoaderTS) && !parses(api.LoaderJS)
}

// restoreNames undoes esbuild's numbering of shadowed names (x, x2), which a
// program could see. Enums and namespaces keep theirs: their code relies on it.
func (t *translation) restoreNames(written *original) {
	generated := map[string]bool{}
	for i := range written.list {
		if word := written.word(i); word == "enum" || word == "namespace" || word == "module" {
			generated[written.word(i+1)] = true
			for j := i + 2; written.word(j) == "." && written.word(j+2) != "="; j += 2 {
				generated[written.text(j+1)] = true
			}
		}
	}
	code := []byte(t.js.src)
	for i, tok := range t.js.list {
		name := written.word(t.origins[i].token)
		number, renamed := strings.CutPrefix(t.js.text(i), name)
		if tok.kind == tokenName && renamed && name != "" && !generated[name] && strings.Trim(number, "0123456789") == "" {
			t.js.list[i].end -= int32(len(number))
			copy(code[t.js.list[i].end:], strings.Repeat(" ", len(number)))
		}
	}
	t.js.src = string(code)
}
