package engine

import (
	"fmt"

	"github.com/evtui/evtui/scheduler/source"
)

// A callSite is one line of a stack.
type callSite struct {
	function  string
	unit      *source.Unit
	path      string // of the file that the call is written in
	line, col int
}

func (s callSite) file() string {
	if s.unit.Format == source.Module {
		return source.FileURL(s.path)
	}
	return s.path
}

func (s callSite) String() string {
	where := fmt.Sprintf("%s:%d:%d", s.file(), s.line, s.col)
	if s.function == "" {
		return where
	}
	return s.function + " (" + where + ")"
}

// callSites lists the calls from top outwards that are in the user's files or their packages.
func (vm *VM) callSites(top Frame, limit int) (sites []callSite) {
	for f := top; f.Valid() && len(sites) < limit; f = f.Caller() {
		if f.Code() == 0 {
			continue
		}
		if p := vm.placeOf(f.Instruction()); p.unit != nil && (!p.unit.HasHelpers() || !vm.IsHelper(f.Code())) {
			site := callSite{function: f.Function().FunctionName(), unit: p.unit}
			at := p.unit.Locate(p.line, p.col)
			for file, path := range p.unit.Files {
				if file == at.File {
					site.path, site.line, site.col = path, int(at.Line), int(at.Col)
				}
			}
			if start := vm.placeOf(Instruction{f.Code(), -1}); start.line == 0 {
				site.function = "Object.<anonymous>"
			} else if site.function == "<eval>" {
				site.function = ""
			}
			sites = append(sites, site)
		}
	}
	return sites
}

// callSiteObjects is what Error.prepareStackTrace is given.
func (vm *VM) callSiteObjects(sites []callSite) Value {
	var objects []Value
	for _, site := range sites {
		object := vm.Object()
		for method, answer := range map[string]string{
			"toString": site.String(), "getFileName": site.file(), "getFunctionName": site.function,
			"getTypeName": "", "getMethodName": "",
		} {
			object.DefineMethod(method, func(Call) Value {
				if answer == "" {
					return Null()
				}
				return vm.String(answer)
			})
		}
		for method, answer := range map[string]Value{
			"getLineNumber": Int(site.line), "getColumnNumber": Int(site.col),
			"getThis": Undefined, "isEval": Bool(false), "isNative": Bool(false),
		} {
			object.DefineMethod(method, func(Call) Value { return answer })
		}
		objects = append(objects, object)
	}
	return vm.Array(objects...)
}
