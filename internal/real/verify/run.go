package verify

import (
	"bytes"
	"context"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/scheduler"
)

// StoppedError is a real run that took too long or printed too much.
type StoppedError struct{ error }

// contained makes a command that does not outlive ctx.
func contained(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.WaitDelay = 200 * time.Millisecond // a grandchild may hold the pipes open
	// Deno takes FORCE_COLOR for a yes whatever its value, and it outweighs NO_COLOR.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(strings.ToUpper(entry), "FORCE_COLOR=")
	})
	cmd.Env = append(cmd.Env, "NO_COLOR=1", "DENO_NO_UPDATE_CHECK=1", "DO_NOT_TRACK=1")
	killAsGroup(cmd)
	return cmd
}

// workspace is the files that a real run starts with. Paths are slash-separated, with / for
// its folder, so that none can lead out of it.
type workspace struct {
	files     map[string][]byte
	links     map[string]string
	main, cwd string
}

// newWorkspace takes the files that evtui's own runs of the program have read, in their places,
// and the links that led to them.
func newWorkspace(in scheduler.Input) workspace {
	project := in.Program.Project()
	files, links := project.FilesRead(), project.LinksFollowed()
	names := slices.Collect(maps.Keys(files))
	maps.DeleteFunc(links, func(_, target string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name+"/", target+"/") })
	})
	root := project.Root
	for _, name := range slices.AppendSeq(names, maps.Keys(links)) {
		for root != "/" && !strings.HasPrefix(name, root+"/") {
			root = path.Dir(root)
		}
	}
	w := workspace{
		files: map[string][]byte{"/package.json": []byte("{}")}, // ends the runtime's search for one
		links: map[string]string{},
		main:  path.Join("/", strings.TrimPrefix(project.Main, root)),
		cwd:   path.Join("/", strings.TrimPrefix(project.Cwd, root)),
	}
	if in.Runtime == "deno" && in.Program.Path == "" && in.Program.Uses().NeedsCommonJS() {
		w.files["/package.json"] = []byte(`{"type":"commonjs"}`) // as evtui runs such text
	}
	for name, data := range files {
		w.files[path.Join("/", strings.TrimPrefix(name, root))] = data
	}
	for name, target := range links {
		w.links[path.Join("/", strings.TrimPrefix(name, root))] = path.Join("/", strings.TrimPrefix(target, root))
	}
	for name, text := range in.Files {
		name = path.Join(w.cwd, filepath.ToSlash(name))
		w.files[name] = []byte(text)
		delete(w.links, name)
	}
	return w
}

func (w workspace) writeTo(dir string) error {
	for name, target := range w.links {
		link := native(dir, name)
		if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
			return err
		}
		if err := os.Symlink(native(dir, target), link); err != nil {
			return err
		}
	}
	for name, data := range w.files {
		target := native(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o600); err != nil {
			return err
		}
	}
	return os.MkdirAll(native(dir, w.cwd), 0o700)
}

func native(dir, name string) string { return filepath.Join(dir, filepath.FromSlash(name)) }

// use calls do with a fresh folder that holds the workspace, and then removes that.
func (w workspace) use(do func(dir string) error) error {
	dir, err := os.MkdirTemp("", "evtui-verify-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := w.writeTo(dir); err != nil {
		return err
	}
	return do(dir)
}

// runIn runs the program in its workspace's folder, and gives its output and exit code as an Order.
func (b Binary) runIn(ctx context.Context, dir string, w workspace, in scheduler.Input) (seen orders.Order, err error) {
	limits := in.Limits.WithDefaults()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if limits.Time > 0 {
		late := StoppedError{words.Error("verify.too-slow", words.S(limits.Time.String()))}
		defer time.AfterFunc(limits.Time, func() { stop(late) }).Stop()
	}
	stdout := cappedBuffer{limit: limits.Output, stop: stop}
	cmd := contained(ctx, b.Path, slices.Concat(b.args, []string{native(dir, w.main)}, in.Args)...)
	cmd.Dir, cmd.Stdout, cmd.Env = native(dir, w.cwd), &stdout, append(cmd.Env, in.Env...)
	if in.Stdin != nil {
		data, err := in.Stdin()
		if err != nil {
			return seen, err
		}
		cmd.Stdin = bytes.NewReader(data)
	}
	err = cmd.Run()
	if ctx.Err() != nil {
		return seen, context.Cause(ctx)
	}
	if cmd.ProcessState == nil {
		return seen, err
	}
	seen.End.Code = cmd.ProcessState.ExitCode()
	for line := range strings.Lines(stdout.data.String()) {
		seen.Stdout = append(seen.Stdout, strings.TrimSuffix(line, "\n"))
	}
	return seen, nil
}

type cappedBuffer struct {
	data  bytes.Buffer
	limit int // negative for none
	stop  context.CancelCauseFunc
}

func (c *cappedBuffer) Write(data []byte) (int, error) {
	if c.limit >= 0 && c.data.Len()+len(data) > c.limit {
		c.stop(StoppedError{words.Error("verify.too-much")})
		return len(data), nil
	}
	return c.data.Write(data)
}
