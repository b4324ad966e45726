package engine

import (
	"cmp"
	"strconv"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/source"
)

// A CommonJS unit is compiled as a function. The head takes a line of its own, the line before the first.
const (
	commonJSHead = "(function(exports,require,module,__filename,__dirname){\n"
	commonJSTail = "\n})"
)

// CompileUnit parses a Script or CommonJS unit. Running a CommonJS one gives the function whose
// body it is. A fault in the text is a *model.SyntaxError.
func (vm *VM) CompileUnit(unit *source.Unit) (Value, error) {
	vm.adopt(unit.Dialect.Quirks)
	vm.rememberMatches(unit.Plain())
	vm.meter.spent += cost(len(unit.Plain())) * compileCost
	compiled, fault := vm.compileUnit(unit)
	if fault != nil { // if the probes are to blame, the unit runs without them
		compiled, fault = vm.compileUnit(unit.WithoutProbes())
	}
	if refusal := unit.Refusal(); refusal != nil &&
		(fault == nil || cmp.Or(cmp.Compare(refusal.Line, fault.Line), cmp.Compare(refusal.Col, fault.Col)) < 0) {
		fault = refusal
	}
	if fault != nil {
		return Undefined, fault
	}
	return compiled, nil
}

func (vm *VM) compileUnit(unit *source.Unit) (compiled Value, fault *model.SyntaxError) {
	code, goal := unit.Probed(), AsScript
	switch unit.Format {
	case source.CommonJS:
		code = commonJSHead + code + commonJSTail
	case source.Module:
		goal = AsModule
	}
	name := unitPrefix + strconv.Itoa(len(vm.units))
	if vm.units == nil {
		vm.units = map[Script]*source.Unit{}
	}
	vm.units[vm.ScriptNamed(name)] = unit
	vm.errors.compiling = true
	compiled, thrown := vm.TryValue(func() Value { return vm.Compile(code, name, goal) })
	vm.errors.compiling = false
	if thrown != nil {
		problem := thrown.Value
		line := problem.Get("lineNumber").Int() - linesBefore(unit)
		return Undefined, unit.SyntaxError(line, problem.Get("columnNumber").Int(), problem.Get("message").String())
	}
	return compiled, nil
}

// unitPrefix starts the name that each unit is compiled under. A page's scripts share a file, so
// a file's name would not do.
const unitPrefix = "unit "

func linesBefore(unit *source.Unit) int {
	if unit.Format == source.CommonJS {
		return 1
	}
	return 0
}

// UnitOf gives the unit that a script was compiled from, and nil for evtui's own code and eval's.
func (vm *VM) UnitOf(script Script) *source.Unit { return vm.units[script] }

// place is an instruction's position in the probed text of its unit, which may be nil.
type place struct {
	unit      *source.Unit
	line, col int
}

func (vm *VM) placeOf(i Instruction) place {
	unit := vm.UnitOf(i.Code.Script())
	if unit == nil {
		return place{}
	}
	line, col := vm.position(i)
	return place{unit, line - linesBefore(unit), col}
}

// Locate gives where the user wrote an instruction, and the zero Span if it is in no unit.
func (vm *VM) Locate(i Instruction) model.Span {
	p := vm.placeOf(i)
	if p.unit == nil {
		return model.Span{}
	}
	return p.unit.Locate(p.line, p.col)
}

// IsHelper reports whether a function is one that a compiler has added to a unit.
func (vm *VM) IsHelper(code Code) bool {
	start := vm.placeOf(Instruction{code, -1})
	return start.unit != nil && start.unit.IsHelper(start.line, start.col)
}
