package loop

import (
	"fmt"
	"hash/crc32"
	"path"
	"strings"

	"github.com/evtui/evtui/scheduler/source"
)

// UnitOfText gives a unit for a Worker's code that came as a string. Its steps land where the main file spells it, or
// else in a file of its own.
func (im *Imports) UnitOfText(code string, format source.Format) *source.Unit {
	s := im.scripts
	if code != "" && strings.Contains(s.program.Text, code) {
		return s.Inline(code, s.locator.Find(code), format)
	}
	ending := map[source.Format]string{source.Script: "js", source.CommonJS: "cjs", source.Module: "mjs"}[format]
	name := fmt.Sprintf("worker-%04x.%s", uint16(crc32.ChecksumIEEE([]byte(code))), ending)
	loader := im.Loader()
	loader.Memory = func(string) ([]byte, bool) { return []byte(code), true }
	unit, err := loader.Load(path.Join(path.Dir(s.program.Project().Main), name))
	if err != nil {
		s.ThrowLoadError(err)
	}
	return unit
}
