package cli

import (
	"encoding/json"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/evtui/evtui/internal/words"
)

// refusals prints errors that evtui itself has to word for the program, and then ends with one.
const refusals = `for (const act of [() => require('./x.node'), () => require('fs').readFileSync('/none'), () => nothing])
  try { act() } catch (e) { console.log(e.message) }
setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'))
setTimeout(() => { console.error('last'); process.exitCode = 7 }, 50)`

func inLanguage(t *testing.T, language, command string) (stdout string, code int) {
	cmd := exec.CommandContext(t.Context(), "evtui", append(strings.Fields(command), "--lang", language)...)
	cmd.Stdin = strings.NewReader(refusals)
	output, err := cmd.Output()
	return string(output), codeOf(err)
}

// withoutProse blanks the sentences in some JSON. A console line's text is the program's, unless it is a hint.
func withoutProse(value any) any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			withoutProse(item)
		}
	case map[string]any:
		for key, item := range value {
			printed := value["stream"] != nil && value["stream"] != "hint"
			if key == "rules" {
				for id := range item.(map[string]any) {
					item.(map[string]any)[id] = nil
				}
			} else if !printed && slices.Contains([]string{"text", "cause", "assumption", "message"}, key) {
				value[key] = nil
			}
			withoutProse(item)
		}
	}
	return value
}

func TestOnlySentencesChangeWithTheLanguage(t *testing.T) {
	for _, command := range []string{"run -r node", "trace -r node --format json", "orders -r node --json", "compare --runtimes node,bun --json"} {
		outcome := func(language string) []any {
			stdout, code := inLanguage(t, language, command)
			var value any = stdout
			if err := json.Unmarshal([]byte(stdout), &value); !strings.Contains(stdout, "immediate") || err != nil && strings.Contains(command, "json") {
				t.Fatalf("%s in %s printed %s", command, language, stdout)
			}
			return []any{withoutProse(value), code}
		}
		want := outcome("en")
		for _, language := range words.Languages() {
			if got := outcome(language); !reflect.DeepEqual(got, want) {
				t.Errorf("%s in %s gives\n%v\nand in English\n%v", command, language, got, want)
			}
		}
	}
}

func TestNoHelpShowsAMessagesID(t *testing.T) {
	root, id := new(app).rootCommand(nil), regexp.MustCompile(`^[a-z]+\.[a-z.-]+$`)
	wordHelp(root)
	for _, cmd := range append(root.Commands(), root) {
		texts := []string{cmd.Short, cmd.Long}
		cmd.Flags().VisitAll(func(f *pflag.Flag) { texts = append(texts, f.Usage) })
		if n := slices.IndexFunc(texts, id.MatchString); n >= 0 {
			t.Errorf("the help of %s shows %s", cmd.Name(), texts[n])
		}
	}
}
