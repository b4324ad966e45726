package engine

import (
	"embed"
	"fmt"
	"hash/crc32"
	"strings"
	"unsafe"

	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/source"
)

// ownPrefix starts the names of this package's own scripts.
const ownPrefix = "engine "

// libraryBytecode has evtui's own JavaScript ready compiled, which saves a third of a short run that uses any.
// Each file is named by a checksum of its code, so one that is out of date is never found.
//
//go:generate go test -run LibraryBytecode -update
//go:embed bytecode
var libraryBytecode embed.FS

// LibraryFunction makes one of evtui's own files a strict function of exports, require, module and host.
func (vm *VM) LibraryFunction(name string, text []byte) Value {
	code, path := vm.libraryCode(name, text)
	saved, err := libraryBytecode.ReadFile(path)
	if err != nil { // it has been edited, or this runtime's quirks rewrite it
		return vm.Run(vm.Compile(code, name, AsScript))
	}
	var compiled Value
	vm.withText(unsafe.String(&saved[0], len(saved)), func(address uintptr) {
		compiled = vm.own(qjs.XJS_ReadObject(vm.tls, vm.ctx, address, qjs.Tsize_t(len(saved)), qjs.MJS_READ_OBJ_BYTECODE))
	})
	return vm.Run(compiled)
}

// libraryCode gives a file's code, and where its bytecode would be.
func (vm *VM) libraryCode(name string, text []byte) (code, path string) {
	code = "(function (exports, require, module, host) {'use strict';" + string(text) + "\n})"
	sum := crc32.ChecksumIEEE([]byte(source.AddWorkarounds(code, vm.async.quirks)))
	stem := strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(name, LibraryPrefix), "/", "."), " ", ".")
	return code, fmt.Sprintf("bytecode/%s.%08x", stem, sum)
}
