package cli

import (
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evtui/evtui/model"
)

func TestStdinHasLimits(t *testing.T) {
	open, writer := io.Pipe()
	defer writer.Close()
	if _, err := readToEnd(open, time.Millisecond); model.FactOf(err).ID != "launch.stdin-open" {
		t.Errorf("an input that stays open gave %v", err)
	}
	if _, err := readToEnd(rand.NewChaCha8([32]byte{}), -1); model.FactOf(err).ID != "launch.stdin-too-large" {
		t.Errorf("an endless input gave %v", err)
	}
}
