package source

import "slices"

// commonJSNames are the parameters of the function that a CommonJS file is the body of.
var commonJSNames = []string{"exports", "require", "module", "__filename", "__dirname"}

// detectFormat goes by the file's extension, then its package's type, then its syntax.
func (u *Unit) detectFormat(ext string) Format {
	fallback, o := u.Dialect.Default, u.outline
	switch {
	case ext == ".mjs" || ext == ".mts":
		return Module
	case fallback == Script && o.isModule:
		return Module
	case fallback == Script:
		return Script
	case ext == ".cjs" || ext == ".cts":
		return CommonJS
	}
	switch declared := u.program.packageAround(u.Path).Type; {
	case declared == "commonjs" && fallback == CommonJS:
		return CommonJS
	case declared == "module", o.isModule, slices.ContainsFunc(commonJSNames, o.declaresAtTop):
		return Module
	case declared == "commonjs":
		return CommonJS
	case u.Dialect.NeedsMark:
		if u.Library || u.program.Path == "" && o.usage().NeedsCommonJS() { // pasted text has nowhere to say so
			return CommonJS
		}
	case fallback == Module && o.looksLikeCommonJS():
		return CommonJS
	}
	return fallback
}

// NeedsCommonJS reports whether the program uses require, or another of CommonJS's variables.
func (u Usage) NeedsCommonJS() bool { return u.Any(commonJSNames...) }

// looksLikeCommonJS reports whether a file names one of CommonJS's variables or has an outer this.
func (o *outline) looksLikeCommonJS() bool {
	for i, t := range o.list {
		if t.kind == tokenName && slices.Contains(commonJSNames, o.text(i)) && !o.namesMember(i) {
			return true
		}
	}
	return len(o.outerThis) > 0
}

// declaresAtTop reports whether a let, const or class outside any block binds a name. In CommonJS
// that would clash with a parameter of the same name.
func (o *outline) declaresAtTop(name string) bool {
	return slices.ContainsFunc(o.declarations, func(d declaration) bool {
		return d.scope == span{o.directives(0), len(o.list) - 1} && o.binds(d, name)
	})
}
