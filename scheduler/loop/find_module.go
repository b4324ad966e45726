package loop

import (
	"errors"
	"slices"
	"strings"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/source"
)

// findModule answers one import, made by a unit or, if that is nil, by code in none.
func (l *Loop) findModule(from *source.Unit, request engine.Import) (*module, error) {
	specifier := request.Specifier
	if l.Importer.Builtin != nil {
		if exports, ok := l.Importer.Builtin(specifier); ok {
			if l.Dialect.NeedsPrefix && !strings.Contains(specifier, ":") && (from == nil || !from.Library) {
				return nil, &source.LoadError{
					IsTypeError: true, Code: "ERR_MODULE_NOT_FOUND", Message: `Import "` + specifier + `" not a dependency`,
					Hint: l.Runtime.Title + " needs the prefix: import 'node:" + specifier + "'.",
				}
			}
			return l.builtinModule(specifier, exports, request.Names), nil
		}
	}
	if scheme, _, hasScheme := strings.Cut(specifier, ":"); hasScheme {
		if scheme == "data" && l.Importer.Timing.Fetch != nil {
			return l.moduleOf(l.DataURL(specifier, source.Module), "")
		}
		if slices.Contains([]string{"data", "blob", "http", "https", "npm", "jsr"}, scheme) {
			l.NotModelled("imports from " + scheme + ": URLs")
		}
	}
	file, err := l.resolveImport(from, specifier)
	if err != nil {
		return nil, err
	}
	unit, err := l.Loader().LoadImport(file)
	if err != nil {
		return nil, l.StopIfBarred(err)
	}
	if l.Dialect.Bundles && unit.Format != source.Module && len(request.Names) > 0 {
		return l.remember(moduleKey{unit, " " + strings.Join(request.Names, " ")}, l.wrapperModule(unit, request.Names...)), nil
	}
	if err := checkImportType(file, unit.Format, request.Type); err != nil && !l.Dialect.Bundles {
		return nil, err
	}
	query := ""
	if at := strings.IndexAny(specifier, "?#"); at > 0 {
		query = specifier[at:]
	}
	return l.moduleOf(unit, query)
}

// StopIfBarred ends the run for a file that the real runtime would load and evtui may not. It gives back any other error.
func (l *Loop) StopIfBarred(err error) error {
	if refusal, ok := errors.AsType[*source.LoadError](err); ok && refusal.Code == source.Barred {
		l.Halt(model.End{Reason: model.NotModelled, Code: model.ExitNotModelled, At: l.Here(), Message: refusal.Message + "."})
	}
	return err
}

// resolveImport gives the path of the file that an import names.
func (l *Loop) resolveImport(from *source.Unit, specifier string) (string, error) {
	request := source.Request{Specifier: specifier, From: l.Input.Program.Project().Main, Import: true}
	if from != nil {
		request.From = from.Path
	}
	if l.Importer.Builtin == nil {
		return l.resolveURL(request)
	}
	file, err := l.Loader().Resolve(request)
	return file, l.explainUnresolved(specifier, err)
}

// resolveURL resolves as a browser does, to which the project is the site.
func (l *Loop) resolveURL(request source.Request) (string, error) {
	specifier := request.Specifier
	switch {
	case strings.HasPrefix(specifier, "/"):
		request.Specifier = l.Input.Program.Project().Root + specifier
	case !strings.HasPrefix(specifier, ".") && !strings.Contains(specifier, ":"):
		const rule = `Relative references must start with either "/", "./", or "../".`
		return "", &source.LoadError{
			IsTypeError: true,
			Message:     `Failed to resolve module specifier "` + specifier + `". ` + rule,
			Hint:        l.adviseElsewhere("node:" + specifier),
		}
	}
	file, err := l.Loader().Resolve(request)
	if refusal, ok := errors.AsType[*source.LoadError](err); ok {
		err = &source.LoadError{IsTypeError: true, Message: "Failed to fetch module: " + specifier, Hint: refusal.Hint}
	}
	return file, err
}

// checkImportType holds a file's format against an import's `with { type }`.
func checkImportType(file string, format source.Format, wanted string) error {
	if (format == source.JSON) == (wanted == "json") {
		return nil
	}
	code, fault := "ERR_IMPORT_ATTRIBUTE_MISSING", `needs an import attribute of "type: json"`
	if wanted != "" {
		code, fault = "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `is not of type "`+wanted+`"`
	}
	return &source.LoadError{IsTypeError: true, Code: code, Message: `Module "` + source.FileURL(file) + `" ` + fault}
}
