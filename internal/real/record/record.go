// Package record runs a command outside the sandbox, and records each Node process that it starts.
//
// NODE_OPTIONS makes Node load js/preload.js from a private folder, where each process and Worker
// then writes its notes and its events.
package record

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/evtui/evtui/internal/recording"
	"github.com/evtui/evtui/internal/safefile"
	"github.com/evtui/evtui/internal/words"
)

//go:embed js/*.js
var preload embed.FS

// segments is how many pieces a run's events are kept in. The oldest goes when another is needed.
const segments = 8

// Outcome is how the command ended, and what it did.
type Outcome struct {
	Recording *recording.Recording // it has no runs if the command started no Node that can be recorded
	Code      int                  // as a shell gives it
	TooOld    string               // the version of a Node that could not be recorded
}

// Options say how to record.
type Options struct {
	Limit int  // on the bytes of a run's events; the newest are kept
	Exact bool // every call stack is read, however slow that is
}

// Run runs cmd to its end, and passes on to it the signals that evtui gets meanwhile.
func Run(cmd *exec.Cmd, options Options) (Outcome, error) {
	folder, err := os.MkdirTemp("", "evtui-record-")
	if err != nil {
		return Outcome{}, err
	}
	signals, stopListening := listen()
	defer stopListening() // last, so that no signal leaves the folder behind
	defer os.RemoveAll(folder)
	if folder, err = filepath.Abs(folder); err != nil {
		return Outcome{}, err
	}
	if err := install(folder, options); err != nil {
		return Outcome{}, err
	}
	cmd.Env = withPreload(cmd.Environ(), filepath.Join(folder, "preload.js"))
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return Outcome{}, words.Error("record.not-found", words.S(strconv.Quote(cmd.Args[0])))
	} else if err != nil {
		return Outcome{}, err
	}
	lives := watch(cmd, folder, signals)

	outcome := Outcome{Code: cmd.ProcessState.ExitCode()}
	if status, is := cmd.ProcessState.Sys().(syscall.WaitStatus); is && status.Signaled() {
		outcome.Code = 128 + int(status.Signal())
		lives.of(cmd.Process.Pid).signal = signalName(status.Signal())
	}
	version, _ := os.ReadFile(filepath.Join(folder, "too-old")) // most often there is none
	outcome.TooOld = string(version)
	outcome.Recording, err = gather(folder, cmd.Dir, lives, options.Limit)
	return outcome, err
}

// install writes the preload. A package.json makes it CommonJS wherever the folder is.
func install(folder string, options Options) error {
	const buffer = 1 << 16 // by which a segment may run over
	settings := fmt.Sprintf("module.exports = { segmentSize: %d, segmentsKept: %d, exact: %t }",
		options.Limit/segments-buffer, segments, options.Exact)
	write := func(name string, data []byte) error { return safefile.CreateScratch(filepath.Join(folder, name), data) }
	err := errors.Join(write("package.json", []byte("{}")), write("settings.js", []byte(settings)))
	files, _ := preload.ReadDir("js") // what is embedded can be read
	for _, file := range files {
		code, _ := preload.ReadFile("js/" + file.Name())
		err = errors.Join(err, write(file.Name(), code))
	}
	return err
}

// withPreload puts the preload ahead of the person's own options, so that it sees what those load.
func withPreload(environment []string, path string) []string {
	const variable = "NODE_OPTIONS="
	own := ""
	for _, entry := range environment {
		if options, is := strings.CutPrefix(entry, variable); is {
			own = " " + options
		}
	}
	if strings.ContainsAny(path, ` "`) { // a Node before 12 takes no quotes
		path = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(path) + `"`
	}
	return append(environment, variable+"--require "+path+own)
}
