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
func (im *Imports) findModule(from *source.Unit, request engine.Import) (*module, error) {
	specifier := request.Specifier
	if from != nil {
		specifier = im.Loader().Remap(specifier, from.Path)
	}
	if im.Importer.Builtin != nil {
		if exports, ok := im.Importer.Builtin(specifier); ok {
			if im.scripts.Dialect.NeedsPrefix && !strings.Contains(specifier, ":") && (from == nil || !from.Library) {
				return nil, &source.LoadError{
					IsTypeError: true, Code: "ERR_MODULE_NOT_FOUND", Message: `Import "` + specifier + `" not a dependency`,
					Hint: model.NewFact("missing.prefix", model.Text(im.scripts.runtime.Title), model.Text(specifier)),
				}
			}
			return im.builtinModule(specifier, exports, request.Names), nil
		}
	}
	if scheme, _, hasScheme := strings.Cut(specifier, ":"); hasScheme {
		if scheme == "data" && im.Importer.Timing.Fetch != nil {
			return im.moduleOf(im.scripts.DataURL(specifier, source.Module), "")
		}
		if slices.Contains([]string{"data", "blob", "http", "https", "npm", "jsr"}, scheme) {
			im.scripts.notModelled(model.NewFact("end.lacks.scheme", model.Text(scheme)))
		}
	}
	file, err := im.resolveImport(from, specifier)
	if err != nil {
		return nil, err
	}
	unit, err := im.Loader().LoadImport(file)
	if err != nil {
		return nil, im.scripts.StopIfBarred(err)
	}
	if im.scripts.Dialect.Bundles && unit.Format != source.Module && len(request.Names) > 0 {
		return im.remember(moduleKey{unit, " " + strings.Join(request.Names, " ")}, im.wrapperModule(unit, request.Names...)), nil
	}
	if err := checkImportType(file, unit.Format, request.Type); err != nil && !im.scripts.Dialect.Bundles {
		return nil, err
	}
	query := ""
	if at := strings.IndexAny(specifier, "?#"); at > 0 {
		query = specifier[at:]
	}
	return im.moduleOf(unit, query)
}

// resolveImport gives the path of the file that an import names.
func (im *Imports) resolveImport(from *source.Unit, specifier string) (string, error) {
	request := source.Request{Specifier: specifier, From: im.scripts.program.Project().Main, Import: true}
	if from != nil {
		request.From = from.Path
	}
	if im.Importer.Builtin == nil {
		return im.resolveURL(request)
	}
	file, err := im.Loader().Resolve(request)
	return file, im.explainUnresolved(specifier, err)
}

// resolveURL resolves as a browser does, to which the project is the site.
func (im *Imports) resolveURL(request source.Request) (string, error) {
	if im.Importer.Locate != nil {
		if file, found := im.Importer.Locate(request); found {
			return file, nil
		}
	}
	specifier := request.Specifier
	switch {
	case strings.HasPrefix(specifier, "/"):
		request.Specifier = im.scripts.program.Project().Root + specifier
	case !strings.HasPrefix(specifier, ".") && !strings.Contains(specifier, ":"):
		const rule = `Relative references must start with either "/", "./", or "../".`
		return "", &source.LoadError{
			IsTypeError: true,
			Message:     `Failed to resolve module specifier "` + specifier + `". ` + rule,
			Hint:        im.runtimes.adviseOn("node:" + specifier),
		}
	}
	file, err := im.Loader().Resolve(request)
	if refusal, ok := errors.AsType[*source.LoadError](err); ok {
		err := &source.LoadError{IsTypeError: true, Message: "Failed to fetch module: " + specifier, Hint: refusal.Hint}
		return "", unfetched{err}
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

// unfetched wraps the error for a module that a page asks for and does not get.
type unfetched struct{ error }

func (u unfetched) Unwrap() error { return u.error }

// ThrowUnresolved is ThrowLoadError for a specifier that led nowhere, and may be another runtime's built-in.
func (im *Imports) ThrowUnresolved(specifier string, err error) {
	im.scripts.ThrowLoadError(im.explainUnresolved(specifier, err))
}

func (im *Imports) explainUnresolved(specifier string, err error) error {
	if refusal, ok := errors.AsType[*source.LoadError](err); ok && !refusal.Hint.IsZero() {
		if advice := im.runtimes.adviseOn("node:" + strings.TrimPrefix(specifier, "node:")); !advice.IsZero() {
			refusal.Hint = advice
		}
	}
	return err
}
