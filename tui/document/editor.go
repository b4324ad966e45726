package document

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// EditorCommand opens a file at a line in $VISUAL or $EDITOR.
func EditorCommand(path string, line int) *exec.Cmd {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
	command := editorCommandLine(editor, runtime.GOOS, path, line)
	return exec.Command(command[0], command[1:]...)
}

// editorCommandLine takes the editor as a program's path, spaces and all, or else as a command with
// arguments, which a shell reads where there is one.
func editorCommandLine(editor, system, path string, line int) []string {
	command := []string{editor}
	_, err := exec.LookPath(editor)
	if err != nil {
		command = regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(editor, -1)
		for n, word := range command {
			command[n] = strings.Trim(word, `"`)
		}
	}
	number := strconv.Itoa(line)
	arguments := []string{"+" + number, path}
	switch strings.ToLower(strings.TrimSuffix(filepath.Base(command[0]), filepath.Ext(command[0]))) {
	case "code", "codium", "cursor":
		arguments = []string{"--goto", path + ":" + number}
	case "subl", "zed", "hx":
		arguments = []string{path + ":" + number}
	case "notepad":
		arguments = []string{path}
	}
	if err != nil && system != "windows" {
		command = []string{"sh", "-c", editor + ` "$@"`, "sh"}
	}
	return append(command, arguments...)
}
