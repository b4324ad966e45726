package source

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// HelperName is the global that the workarounds call on. The engine provides it.
const HelperName = ProbeName + "_helper"

// AddWorkarounds corrects code that is not a Unit, such as eval's. A Unit's Probed text has them already.
func AddWorkarounds(code string, quirks Quirks) string {
	if !mayNeedWorkarounds(code, quirks) {
		return code
	}
	ts := scan(code)
	if _, found := ts.tooDeep(); found {
		return code
	}
	workarounds := outlineOf(ts).workarounds(quirks, Script)
	if len(workarounds) == 0 {
		return code
	}
	return insert(code, workarounds).text
}

// mayNeedWorkarounds spares most code a scan.
func mayNeedWorkarounds(code string, quirks Quirks) bool {
	for rest, found := code, true; found; {
		var before string
		before, rest, found = strings.Cut(rest, "await")
		if before = strings.TrimSpace(before); found && (strings.HasSuffix(before, "for") || strings.HasSuffix(before, "*/")) {
			return true
		}
	}
	return mayCallImport(code) || quirks.AwaitsAtEnd && strings.Contains(code, "async") ||
		strings.Contains(code, "using ") || mayLabelTwice(code)
}

// mayCallImport looks for an "import" that is not the start of a longer word, such as importNode.
func mayCallImport(code string) bool {
	for rest, found := code, true; found; {
		_, rest, found = strings.Cut(rest, "import")
		if next, _ := utf8.DecodeRuneInString(rest); found && !unicode.IsLetter(next) {
			return true
		}
	}
	return false
}

// mayLabelTwice looks for a single word between two colons, and then a loop.
func mayLabelTwice(code string) bool {
	afterWord := false
	for part := range strings.SplitSeq(code, ":") {
		part = strings.TrimSpace(part)
		if afterWord && (strings.HasPrefix(part, "for") || strings.HasPrefix(part, "while") || strings.HasPrefix(part, "do")) {
			return true
		}
		afterWord = !strings.ContainsAny(part, " \n")
	}
	return false
}

// workarounds returns the insertions that make QuickJS behave as a runtime does.
//
// It closes a for await loop's iterator even when that has finished, and never
// awaits the result. So the loop is given a stand-in iterator that only notes
// the request, and a finally block does the closing as the language says.
//
// It cannot compile a yield in a loop's pattern inside such a block. That loop is closed by the code
// after it, and a guard refuses the jumps that would pass that code.
//
// It lets continue name only the last of a loop's labels.
//
// It cannot parse a class field named async that has no value.
//
// Its import() cannot be told how long to take, and becomes a method of the helper.
func (o *outline) workarounds(quirks Quirks, format Format) []insertion {
	const (
		loop    = ProbeName + "_loop"
		catch   = "catch(" + caughtName + "){"
		declare = "{const " + loop + "=" + HelperName + ".loop();"
		closing = "try{if(" + loop + ".close())" + loop + ".check(await " + loop + ".closing)}" +
			catch + "if(!" + loop + ".threw)throw " + caughtName + "}"
	)
	var list []insertion
	before := func(i, order int, text string) { list = append(list, insertion{int(o.at(i).start), order, text}) }
	after := func(i int, text string) { list = append(list, insertion{int(o.at(i).end), endsEarlier, text}) }
	// divert puts other words after a statement's keyword, and leaves the rest of it unreached.
	divert := func(keyword, last int, text string) {
		before(keyword, wrapsLater, "{")
		after(keyword, text)
		after(o.semicolon(last+1)-1, "}")
	}
	for _, l := range o.labelledLoops {
		for _, i := range o.outerContinues(l) {
			divert(i, i+1, " "+o.text(l.keyword-2)+";break")
		}
	}
	if quirks.QuickEmptyReturn {
		for keyword, last := range o.returnsOfUndefined() {
			divert(keyword, last, ";")
		}
	}
	for _, l := range o.asyncLoops { // inner loops come first, and so are closed first
		begin, end := declare+"try{", "}"+catch+loop+".threw=true;throw "+caughtName+"}finally{"+closing+"}}"
		if o.mentions("yield", span{l.first, l.of}) {
			begin = declare + "for(const {} of " + loop + ".guard())try{"
			end = "}" + catch + loop + ".threw=true;" + loop + ".error=" + caughtName + "}" +
				closing + "if(" + loop + ".threw)throw " + loop + ".error}"
		}
		before(l.first, wrapsLater, begin)
		after(l.of, " "+loop+".open(")
		before(l.closeParen, endsEarlier, ","+strconv.Quote(o.spellIterable(l))+")")
		if quirks.ContinueLeavesLoop {
			after(l.closeParen, "{"+loop+".unfinished=true;")
			after(l.last, ";"+loop+".unfinished=false}")
		} else {
			after(l.closeParen, "if("+loop+".inBody=true,false);else")
		}
		after(l.last, end)
	}
	for _, i := range o.asyncFields() {
		after(i, "=void 0")
	}
	for _, i := range o.importCalls {
		before(i, wrapsLater, HelperName+".")
	}
	if quirks.NullModuleThis && format == Module {
		for _, i := range o.outerThis {
			before(i, wrapsLater, HelperName+".none(")
			after(i, ")")
		}
	}
	if quirks.AwaitsAtEnd {
		for _, brace := range o.asyncGeneratorEnds {
			before(brace, wrapsLater, ";return void 0")
		}
	}
	return append(list, o.disposals(quirks, format)...)
}

// asyncFields finds each class field that is spelled `async;`.
func (o *outline) asyncFields() (found []int) {
	if !strings.Contains(o.src, "async;") {
		return nil
	}
	for class := range o.list {
		if o.word(class) != "class" || !o.classAt(class) {
			continue
		}
		brace := o.find("{", class, len(o.list))
		for i := brace + 1; i < int(o.at(brace).partner); i = o.after(i) {
			before := o.word(i - 1)
			if o.word(i) == "async" && o.word(i+1) == ";" && (before == "{" || before == ";" || before == "}" || before == "static") {
				found = append(found, i)
			}
		}
	}
	return found
}

// spellIterable names what a for await loops over, for an error. It gives "" unless that is a name or a member.
func (o *outline) spellIterable(l asyncLoop) string {
	if o.at(l.of+1).kind != tokenName || o.chainEnd(l.of+1) != l.closeParen || o.at(l.closeParen-1).kind == tokenClose {
		return ""
	}
	return o.spell(l.of+1, l.closeParen)
}

// outerContinues finds each continue that names one of a loop's labels other than the last.
func (o *outline) outerContinues(l labelledLoop) (found []int) {
	for i := l.keyword; i < l.end; i++ {
		if o.word(i) != "continue" || o.at(i+1).newline {
			continue
		}
		for label := l.first; label < l.keyword-2; label += 2 {
			if o.word(i+1) == o.word(label) {
				found = append(found, i)
			}
		}
	}
	return found
}

// returnsOfUndefined maps the first token of each `return undefined` or `return void 0` to its last, if the
// text has an async generator. In any other function they mean what a bare return does.
func (o *outline) returnsOfUndefined() map[int]int {
	if len(o.asyncGeneratorEnds) == 0 {
		return nil
	}
	found := map[int]int{}
	for i := range o.list {
		last := i + 1
		if o.word(last) == "void" && o.at(last+1).kind == tokenNumber {
			last++
		}
		if o.word(i) == "return" && !o.at(i+1).newline && (last > i+1 || o.word(last) == "undefined") && o.endsExpression(last+1) {
			found[i] = last
		}
	}
	return found
}

// mentions reports whether a word is among some tokens, at any depth.
func (ts *tokens) mentions(word string, s span) bool {
	for i := s.from; i < s.to; i++ {
		if ts.word(i) == word {
			return true
		}
	}
	return false
}

// opensAsyncGenerator reports whether the brace at i starts the body of one.
func (ts *tokens) opensAsyncGenerator(i int) bool {
	if ts.word(i-1) != ")" {
		return false
	}
	star := int(ts.at(i-1).partner) - 1
	if ts.word(star) == "]" { // a computed name
		star = int(ts.at(star).partner)
	}
	if ts.word(star) != "*" {
		star--
	}
	return ts.word(star) == "*" &&
		(ts.word(star-1) == "async" || ts.word(star-1) == "function" && ts.word(star-2) == "async")
}
