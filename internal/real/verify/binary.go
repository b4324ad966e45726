// Package verify runs a program on a real runtime, outside the sandbox, and holds what it prints
// against the orders that evtui lists.
package verify

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

const versionTimeout = 5 * time.Second

// Binary is an installed runtime.
type Binary struct {
	Path    string
	Title   string // "Node"
	Version string // "24.1.0"
	Model   model.Runtime
	Exact   bool // Model was measured on this release line

	args []string // what comes before the program's name
}

// Command names the program that checks a runtime: "node" for node10, and also for a browser.
func Command(r model.Runtime) string {
	if r.Browser {
		return "node"
	}
	return strings.TrimRight(r.Name, "0123456789")
}

// Find looks up a command or a path, asks it for its version in a fresh folder such as runs have, and picks the nearest model.
func Find(ctx context.Context, command string) (Binary, error) {
	path, err := exec.LookPath(command)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Binary{}, words.Error("verify.not-found", words.S(strconv.Quote(command)))
	}
	var binary Binary
	err = workspace{cwd: "/"}.use(func(dir string) (err error) {
		binary, err = ask(ctx, path, dir)
		return err
	})
	return binary, err
}

// ask gives the runtime that a path starts in a folder. A version manager's shim chooses by the folder.
func ask(ctx context.Context, path, dir string) (Binary, error) {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := contained(ctx, path, "--version")
	cmd.Dir = dir
	output, err := cmd.Output()
	if err != nil {
		return Binary{}, fmt.Errorf("%s --version: %w", path, err)
	}
	binary, known := identify(string(output))
	if !known {
		return Binary{}, words.Error("verify.not-a-runtime", words.S(path))
	}
	binary.Path = path
	return binary, nil
}

// confirm checks that the program's own files do not make a shim start another version.
func (b Binary) confirm(ctx context.Context, w workspace) error {
	return w.use(func(dir string) error {
		there, err := ask(ctx, b.Path, native(dir, w.cwd))
		if err == nil && there.Version != b.Version {
			err = words.Error("verify.two-versions", words.S(b.Path), words.S(b.Title), words.S(there.Version), words.S(b.Version))
		}
		return err
	})
}

// identify reads the answer to --version: "v24.1.0" on Node, "deno 2.8.0 (…)", or Bun's bare "1.3.11".
func identify(answer string) (b Binary, known bool) {
	version, isDeno := strings.CutPrefix(answer, "deno ")
	version, isNode := strings.CutPrefix(version, "v")
	var major, minor, patch int
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err != nil {
		return b, false
	}
	b.Version = fmt.Sprintf("%d.%d.%d", major, minor, patch)
	name, line := "bun", fmt.Sprintf("%d.%d", major, minor)
	switch {
	case isDeno:
		name, b.Title = "deno", "Deno"
		b.args = []string{"run", "--allow-all"}
	case isNode:
		name, line, b.Title = nodeModel(major), strconv.Itoa(major), "Node"
	default:
		b.Title = "Bun"
	}
	b.Model, known = scheduler.FindRuntime(name)
	b.Exact = strings.HasPrefix(b.Model.Version+".", line+".") || slices.Contains(b.Model.Aliases, "node"+line)
	return b, known
}

func nodeModel(major int) string {
	switch {
	case major <= 10:
		return "node10"
	case major < 26:
		return "node24"
	}
	return "node"
}
