package tracetest

import (
	"os"
	"path/filepath"
	"testing"
)

// Nodes gives the real Nodes that EVTUI_TEST_NODES lists, as PATH would. With none it skips the test.
func Nodes(t testing.TB) []string {
	nodes := filepath.SplitList(os.Getenv("EVTUI_TEST_NODES"))
	if len(nodes) == 0 {
		t.Skip("EVTUI_TEST_NODES names no Node")
	}
	return nodes
}
