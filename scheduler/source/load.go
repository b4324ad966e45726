package source

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evtui/evtui/model"
)

// Barred is the code of the LoadError for a file that exists and may not be loaded. Its Hint says why.
const Barred = "ERR_ACCESS_DENIED"

// Load prepares the file at a path that Resolve gave. A fault in its text is a
// *model.SyntaxError, and a file that may not be loaded a *LoadError.
func (l *Loader) Load(file string) (*Unit, error) {
	p := l.Program
	if file == p.Project().Main {
		return p.Main(l.Dialect)
	}
	text, err := l.text(file)
	if problem, is := errors.AsType[*model.Problem](err); is {
		return nil, &LoadError{Code: Barred, Message: "Cannot load '" + file + "'", Hint: problem.Fact}
	} else if err != nil {
		return nil, err
	}
	return p.units.get(unitKey{path: file, text: text, dialect: l.Dialect}, func() (*Unit, error) {
		u := &Unit{Name: p.displayName(file), Path: file, Library: p.isLibrary(file), program: p, Dialect: l.Dialect}
		u.File = p.fileID(model.File{Name: u.Name, Text: text, Library: u.Library})
		return u.readFile(text, false)
	})
}

// fileID is the same on every runtime, so that their runs line up.
func (p *Program) fileID(file model.File) model.FileID {
	id, _ := p.fileIDs.get(file, func() (model.FileID, error) { return model.FileID(p.files.add(file)), nil })
	return id
}

// LoadImport is Load for an import, which makes a module of what would be a classic script.
func (l *Loader) LoadImport(file string) (*Unit, error) {
	u, err := l.Load(file)
	if err == nil {
		err = u.checkImportable()
	}
	if err != nil || u.Format != Script {
		return u, err
	}
	key := unitKey{path: file, text: u.Plain(), format: Module, dialect: l.Dialect}
	return l.Program.units.get(key, func() (*Unit, error) {
		module := *u
		module.Format, module.rewritten = Module, sync.OnceValue(module.rewriteWithProbes)
		return &module, nil
	})
}

func (l *Loader) text(file string) (string, error) {
	if data, ok := l.inMemory(file); ok {
		return decode(file, data)
	}
	p := l.Program
	return p.texts.get(file, func() (string, error) {
		e, err := p.Project().lookUp(file)
		if err != nil {
			return "", err
		}
		if reason := p.whyNotSource(e.real); !reason.IsZero() {
			return "", model.NewProblem("source.barred", model.Text(file), reason)
		}
		return p.sourceText(e)
	})
}

// whyNotSource keeps require from being a way round the project's rules. Code
// may be anywhere that is not hidden. Data must be the project's or a package's.
func (p *Program) whyNotSource(file string) model.Fact {
	project := p.Project()
	ext := strings.ToLower(path.Ext(file))
	switch {
	case ext == ".node":
		return model.NewFact("source.barred.addon")
	case !slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx", ".json"}, ext):
		return model.NewFact("source.barred.language")
	case p.isLibrary(file):
		return model.Fact{}
	case ext == ".json" && errors.Is(project.allows(file), ErrOutside):
		return model.NewFact("source.barred.outside")
	}
	for dir := range ancestors(project.Root) {
		if rest, shared := within(dir, file); shared {
			if isHidden(rest) {
				return model.NewFact("source.barred.hidden")
			}
			break
		}
	}
	return model.Fact{}
}

// isLibrary reports whether a file is in a package other than the program's own.
func (p *Program) isLibrary(file string) bool {
	if rest, inside := within(p.Project().Root, file); inside {
		file = "/" + rest
	}
	return strings.Contains(file, "/node_modules/")
}

func (p *Program) sourceText(e entry) (string, error) {
	if e.info.Size() > MaxSize {
		return "", tooLarge(e.real)
	}
	data, err := p.Project().contentsOf(path.Dir(e.real), e)
	if err != nil {
		return "", err
	}
	return decode(e.real, data)
}

// displayName names a file as the user would, given what they called the main one.
func (p *Program) displayName(file string) string {
	relative, err := filepath.Rel(path.Dir(p.Project().Main), file)
	if err != nil {
		return file
	}
	return filepath.Join(filepath.Dir(p.Name), relative)
}
