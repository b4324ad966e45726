package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/evtui/evtui/internal/tools/generate"
)

var errUnparsed = errors.New("the parser does not take it")

// againstParser checks the outline of some code with a real parser. It puts in the probes, and closes each
// statement and arrow body where the outline says that it ends. The parser must then find a probe on every
// statement, loop test and arrow body, and nothing else changed.
func againstParser(code string) error {
	plain, err := js.Parse(parse.NewInputString(code), js.Options{})
	if err != nil {
		return fmt.Errorf("%w: %w", errUnparsed, err)
	}
	marked := withProbesAndEnds(code)
	probed, err := js.Parse(parse.NewInputString(marked), js.Options{})
	if err != nil {
		return fmt.Errorf("%w, in\n%s", err, marked)
	}
	remover := &probeRemover{}
	js.Walk(remover, probed)
	js.Walk(&probeRemover{}, plain) // for the same tidying
	if remover.fault != nil {
		return fmt.Errorf("%w, in\n%s", remover.fault, marked)
	}
	if got, want := probed.JSString(), plain.JSString(); got != want {
		return fmt.Errorf("with its probes it means\n%s\nand without\n%s", got, want)
	}
	return nil
}

func withProbesAndEnds(code string) string {
	o := outlineOf(scan(code))
	var list []insertion
	for _, m := range o.marks {
		m.counting = nil
		list = append(list, o.probe(m, 0))
		end, first := int(o.at(m.last).end), m.first
		for o.word(first) == "export" || o.word(first) == "default" {
			first++
		}
		isHead := slices.Contains([]string{"if", "switch", "with", "for", "class"}, o.word(first))
		if m.place == inArrow {
			list = append(list, insertion{int(o.at(m.first).start), wrapsLater, "("}, insertion{end, endsEarlier, ")"})
		} else if m.kind == Statement && m.place != inTest && !isHead && o.word(m.last+1) != ";" {
			list = append(list, insertion{end, endsEarlier, ";"})
		}
	}
	return insert(code, list).text
}

// probeRemover takes the probes out of a tree, and notes the first place that has too few or too many.
type probeRemover struct {
	fault   error
	inWith  int
	settled map[js.IStmt]bool // arrow bodies, whose probes are inside them
}

func isProbe(e js.IExpr) bool {
	index, is := e.(*js.IndexExpr)
	return is && index.X.String() == ProbeName
}

func (r *probeRemover) want(probed, wanted bool, at js.INode) {
	if r.fault == nil && probed != (wanted && r.inWith == 0) {
		r.fault = fmt.Errorf("probed is %v at %v", probed, at)
	}
}

func (r *probeRemover) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.BlockStmt:
		n.List = r.list(n.List)
	case *js.CaseClause:
		if comma, is := n.Cond.(*js.CommaExpr); is && isProbe(comma.List[0]) { // a test that awaits
			comma.List = comma.List[1:]
		}
		n.List = r.list(n.List)
	case *js.IfStmt:
		if n.Body = r.statement(n.Body, false); n.Else != nil {
			n.Else = r.statement(n.Else, false)
		}
	case *js.WhileStmt:
		n.Cond, n.Body = r.test(n.Cond), r.statement(n.Body, false)
	case *js.DoWhileStmt:
		n.Cond, n.Body = r.test(n.Cond), r.statement(n.Body, false)
	case *js.ForStmt:
		n.Cond = r.test(n.Cond)
	case *js.ForInStmt:
		r.turn(n.Body)
	case *js.ForOfStmt:
		r.turn(n.Body)
	case *js.WithStmt:
		js.Walk(r, n.Cond)
		r.inWith++
		n.Body = r.statement(n.Body, false)
		js.Walk(r, n.Body)
		r.inWith--
		return nil
	case *js.ArrowFunc:
		r.arrow(n)
	}
	return r
}

func (*probeRemover) Exit(js.INode) {}

func (r *probeRemover) list(list []js.IStmt) (kept []js.IStmt) {
	probed := false
	for _, s := range list {
		if e, is := s.(*js.ExprStmt); is && isProbe(e.Value) {
			r.want(probed, false, s)
			probed = true
			continue
		}
		s, probed = r.statement(s, probed), false
		if _, isEmpty := s.(*js.EmptyStmt); !isEmpty {
			kept = append(kept, s)
		}
	}
	r.want(probed, false, &js.BlockStmt{List: list})
	return kept
}

func unbranch(s js.IStmt) (inside js.IStmt, probed bool) {
	if branch, is := s.(*js.IfStmt); is && isProbe(branch.Cond) {
		return branch.Else, true
	}
	return s, false
}

func (r *probeRemover) statement(s js.IStmt, probed bool) js.IStmt {
	if !probed {
		s, probed = unbranch(s)
	}
	if directive, is := s.(*js.DirectivePrologueStmt); is {
		s = &js.ExprStmt{Value: &js.LiteralExpr{TokenType: js.StringToken, Data: directive.Value}}
	}
	if e, is := s.(*js.ExprStmt); is {
		if literal, is := e.Value.(*js.LiteralExpr); is && literal.TokenType == js.StringToken {
			return s // the parser does not tell every directive from a statement
		}
	}
	r.want(probed || r.settled[s], isStep(s), s)
	return s
}

// isStep reports whether a statement does something before any statement or test inside it.
func isStep(s js.IStmt) bool {
	switch s := s.(type) {
	case *js.LabelledStmt:
		return isStep(s.Value)
	case *js.ExportStmt:
		_, isFunction := s.Decl.(*js.FuncDecl)
		return s.Decl != nil && !isFunction
	case *js.ForStmt:
		declared, is := s.Init.(*js.VarDecl)
		return s.Init != nil && (!is || len(declared.List) > 0)
	case *js.EmptyStmt, *js.BlockStmt, *js.TryStmt, *js.WhileStmt, *js.DoWhileStmt, *js.FuncDecl, *js.ImportStmt, *js.Comment:
		return false
	}
	return true
}

func (r *probeRemover) test(test js.IExpr) js.IExpr {
	if not, is := test.(*js.UnaryExpr); is && isProbe(not.X) {
		return nil
	}
	comma, is := test.(*js.CommaExpr)
	probed := is && isProbe(comma.List[0])
	if r.want(probed, true, test); probed {
		comma.List = comma.List[1:]
	}
	return test
}

// turn takes out the probe that a for-in or a for-of has before its body.
func (r *probeRemover) turn(body *js.BlockStmt) {
	probed := false
	if len(body.List) == 1 {
		body.List[0], probed = unbranch(body.List[0])
		if block, is := body.List[0].(*js.BlockStmt); is && probed {
			body.List = block.List
		}
	}
	r.want(probed, true, body)
}

func (r *probeRemover) arrow(arrow *js.ArrowFunc) {
	if len(arrow.Body.List) != 1 {
		return
	}
	if body, is := arrow.Body.List[0].(*js.ReturnStmt); is {
		if choice, is := body.Value.(*js.CondExpr); is && isProbe(choice.Cond) {
			if group, is := choice.Y.(*js.GroupExpr); is { // or else the body went on, and the probe stays to show it
				body.Value = group.X
				r.settled = map[js.IStmt]bool{body: true}
			}
		}
	}
}

func TestTheScannerAgreesWithAParser(t *testing.T) {
	programs := map[string]string{}
	for _, pattern := range []string{"../../testdata/*/*.*js", "../../presets/*.*js", "../*/js/*.js", "../*/js/*/*.js"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			code, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			programs[path] = hideShebang(string(code))
		}
	}
	for seed := range uint64(100) {
		for kind, code := range []string{
			generate.RaceFree(seed, false), generate.Racing(seed), generate.Close(seed, seed%2 == 0), generate.Puzzle(seed, true),
		} {
			programs[fmt.Sprint("generator ", kind, ", seed ", seed)] = code
		}
	}
	unparsed := 0
	for name, code := range programs {
		if err := againstParser(code); errors.Is(err, errUnparsed) {
			unparsed++
		} else if err != nil {
			t.Errorf("%s: %.600v", name, err)
		}
	}
	if t.Logf("%d programs, of which the parser refuses %d", len(programs), unparsed); unparsed > len(programs)/20 {
		t.Error("too few were compared")
	}
}

func FuzzScannerAgainstParser(f *testing.F) {
	for _, c := range siteCases {
		f.Add(c.code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if _, tooDeep := scan(code).tooDeep(); tooDeep {
			return
		}
		// The parser lets some invalid code by, so a second one has a say before the scanner is blamed.
		if err := againstParser(code); err != nil && !errors.Is(err, errUnparsed) && len(api.Transform(code, api.TransformOptions{}).Errors) == 0 {
			t.Errorf("%q: %v", code, err)
		}
	})
}
