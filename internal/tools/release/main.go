// Release builds evtui's release archives. Run it from the root of the repository:
//
//	go run ./internal/tools/release -version v1.0.0 [-targets linux/amd64,darwin/arm64] [-out dist]
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	allTargets      = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
	versionVariable = "github.com/evtui/evtui/internal/cli.version"
)

func main() {
	version := flag.String("version", "", "the version to stamp, such as v1.0.0")
	targets := flag.String("targets", allTargets, "the `os/arch` pairs to build")
	out := flag.String("out", "dist", "the `folder` for the archives")
	flag.Parse()
	if err := release(*version, strings.Split(*targets, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, targets []string, out string) error {
	if version == "" || strings.ContainsAny(version, `/\ `) {
		return errors.New("give a version, such as -version v1.0.0")
	}
	for _, name := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), name) {
			return fmt.Errorf("unknown target %q: choose from %s", name, allTargets)
		}
	}
	common, err := commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, name := range targets {
		system, arch, _ := strings.Cut(name, "/")
		archive, err := target{system, arch}.archive(version, common)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		path := filepath.Join(out, archive.name)
		if err := os.WriteFile(path, archive.data, archive.mode); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), checksums, 0o644)
}

// commonFiles returns what every archive holds: the manual and the shell completions.
func commonFiles() ([]file, error) {
	var files []file
	manual, _ := fs.Glob(os.DirFS("."), "docs/*.*") // fails only on a bad pattern
	for _, name := range append([]string{"README.md"}, manual...) {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, data})
	}
	host := target{runtime.GOOS, runtime.GOARCH}
	for _, shell := range [][2]string{{"bash", "evtui.bash"}, {"zsh", "_evtui"}, {"fish", "evtui.fish"}} {
		script, err := host.goTool("run", "-trimpath", ".", "completion", shell[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell[1], 0o644, script})
	}
	return files, nil
}

// A target is a GOOS and a GOARCH.
type target struct{ system, arch string }

// archive builds the target's binary and packs it with its notices and the common files.
func (t target) archive(version string, common []file) (file, error) {
	program, extension, pack := "evtui", ".tar.gz", packTar
	if t.system == "windows" {
		program, extension, pack = "evtui.exe", ".zip", packZip
	}
	binary, err := t.build(version)
	if err != nil {
		return file{}, err
	}
	notices, err := t.notices()
	if err != nil {
		return file{}, err
	}
	files := append([]file{{program, 0o755, binary}, {"THIRD_PARTY_NOTICES.txt", 0o644, notices}}, common...)
	folder := strings.Join([]string{"evtui", version, t.system, t.arch}, "_")
	data, err := pack(folder, files)
	return file{folder + extension, 0o644, data}, err
}

func (t target) build(version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "evtui-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "evtui")
	ldflags := "-s -w -X " + versionVariable + "=" + version
	if _, err := t.goTool("build", "-trimpath", "-ldflags", ldflags, "-o", binary, "."); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// goTool runs the go command for the target, without cgo, and returns what it prints.
func (t target) goTool(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.arch)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return output, nil
}
