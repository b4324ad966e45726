package tui

import (
	"os"
	"path/filepath"
	"testing"
)

// TestPicture keeps the README's moving picture as the export makes it.
func TestPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "screen.svg")
	show(t, 80, 24, "browser,node10", "two-timers").press("X").paste(path).press("enter").want("Exported to")
	picture, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	golden(t, "../docs/screen.svg", string(picture))
}
