//go:build unix

package safefile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPrivateFileDoesNotTakeTheModeOfTheOneItReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := Create(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := WritePrivate(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(path)
	text, _ := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); info.Mode().Perm() != 0o600 || string(text) != "new" || len(all) != 1 {
		t.Errorf("it has mode %v and holds %q, among %v", info.Mode(), text, all)
	}
}
