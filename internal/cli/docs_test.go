package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/analysis/quiz"
	"github.com/evtui/evtui/internal/words"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
	"github.com/evtui/evtui/scheduler/source"
)

const repository = "../.."

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// TestExamplesInTheDocs runs each "$ evtui" line of a console block, and wants the lines below it,
// where "..." stands for any lines. A block marked title=NAME is a file for that page's commands.
func TestExamplesInTheDocs(t *testing.T) {
	blocks := regexp.MustCompile("(?ms)^```(\\w*)(?: title=(\\S+))?\n(.*?)^```")
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	readme, _ := filepath.Glob(filepath.Join(repository, "README.md"))
	examples := 0
	for _, page := range append(pages, readme...) {
		name, _ := filepath.Rel(repository, page)
		dir := t.TempDir()
		for _, block := range blocks.FindAllStringSubmatch(readDoc(t, name), -1) {
			language, file, body := block[1], block[2], block[3]
			if file != "" {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(body), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if language != "console" {
				continue
			}
			for _, example := range strings.Split("\n"+body, "\n$ ")[1:] {
				examples++
				command, want, _ := strings.Cut(example, "\n")
				if got := runExample(t, dir, command); !matches(got, want) {
					t.Errorf("%s: $ %s\nprints\n%s\nand the page has\n%s", name, command, got, want)
				}
			}
		}
	}
	if examples == 0 {
		t.Error("no examples were found")
	}
}

func runExample(t *testing.T, dir, command string) string {
	t.Helper()
	var args []string
	for _, word := range regexp.MustCompile(`('[^']*'|\S)+`).FindAllString(command, -1) {
		args = append(args, strings.ReplaceAll(word, "'", ""))
	}
	if args[0] != "evtui" {
		t.Fatalf("%q is in a console block, but is not an evtui command", command)
	}
	cmd := exec.CommandContext(t.Context(), "evtui", args[1:]...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput() // many examples exit with a code, and are judged by what they print
	return string(output)
}

func matches(got, want string) bool {
	pattern := regexp.QuoteMeta(strings.TrimRight(want, "\n") + "\n")
	pattern = regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(pattern, `(.*\n)*`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimRight(got, "\n") + "\n")
}

func TestLimitsPageHasEveryFlagWithItsDefault(t *testing.T) {
	page, flags := readDoc(t, "docs/limits.md"), pflag.NewFlagSet("", pflag.PanicOnError)
	var s selection
	addLimitFlags(flags, &s.limits)
	count := 0
	flags.VisitAll(func(*pflag.Flag) { count++ })
	if fields := reflect.TypeFor[scheduler.Limits]().NumField(); count != fields {
		t.Errorf("%d flags for %d limits", count, fields)
	}
	s.addSearchFlags(flags)
	flags.Int("slip", scheduler.DefaultSlip, "")
	flags.VisitAll(func(f *pflag.Flag) {
		if row := "| " + f.DefValue + " | `--" + f.Name + "` |"; !strings.Contains(strings.ReplaceAll(page, ",", ""), row) {
			t.Errorf("no row ends in %s", row)
		}
	})
	for _, fixed := range []string{
		fmt.Sprintf("| %dMiB | fixed |", source.MaxSize>>20), fmt.Sprintf("| %dMiB | fixed |", source.MaxRead>>20),
		fmt.Sprintf("| %s | fixed |", words.Of(words.N(source.MaxNesting))), fmt.Sprintf("| %d | fixed |", quiz.MaxLines),
		fmt.Sprintf("unpacked | %dMiB | fixed |", model.MaxUnpacked>>20), fmt.Sprintf("| %s | fixed |", words.Of(words.N(model.MaxRecords))),
	} {
		if !strings.Contains(page, fixed) {
			t.Errorf("no row ends in %s", fixed)
		}
	}
}

func TestCommandsPageHasEveryCommandAndFlag(t *testing.T) {
	pages := ""
	for _, page := range []string{"commands", "limits", "recording", "trace-format"} {
		pages += readDoc(t, "docs/"+page+".md")
	}
	root := new(app).rootCommand(nil)
	for _, cmd := range append(root.Commands(), root) {
		if !strings.Contains(pages, cmd.CommandPath()) {
			t.Errorf("%s is missing", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !strings.Contains(pages, "--"+f.Name) {
				t.Errorf("%s --%s is missing", cmd.CommandPath(), f.Name)
			}
		})
	}
}
