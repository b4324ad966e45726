//go:build unix

package flaky

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evtui/evtui/internal/tracetest"
)

// gates holds up a real program's I/O from outside. Node's own pool, sockets and timers do the rest.
type gates struct {
	folder   string
	relay    net.Listener
	from     *bufio.Reader
	toServer net.Conn
	held     []interface{ Close() error }
}

func (g *gates) open(step string) error {
	switch step[0] {
	case 's':
		client, err := g.relay.Accept()
		if err != nil {
			return err
		}
		g.from, g.held = bufio.NewReader(client), append(g.held, client)
		if g.toServer, err = net.Dial("unix", filepath.Join(g.folder, "server")); err == nil {
			g.held = append(g.held, g.toServer)
		}
		return err
	case 'm':
		message, err := g.from.ReadBytes(' ')
		if err == nil {
			_, err = g.toServer.Write(message)
		}
		return err
	case 'j':
		pipe, err := os.OpenFile(filepath.Join(g.folder, step), os.O_RDWR, 0)
		g.held = append(g.held, pipe)
		return err
	}
	return nil
}

// produce reports whether real Node prints the names of some lines in their order, if its I/O is let go at their times.
// All times and timers are made so many times slower, since a busy machine blurs a few milliseconds.
func produce(t *testing.T, program string, lines []string, slower time.Duration) bool {
	const patience, longestWait = 4 * time.Second, 300 * time.Millisecond
	folder, _ := os.MkdirTemp("", "gates") //nolint:usetesting // a socket's path must be short
	defer os.RemoveAll(folder)
	relay, err := net.Listen("unix", filepath.Join(folder, "relay"))
	if err != nil {
		t.Fatal(err)
	}
	g := gates{folder: folder, relay: relay}
	for name := range strings.FieldsSeq(namesIn(lines)) {
		if err := syscall.Mkfifo(filepath.Join(folder, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), slower*patience)
	context.AfterFunc(ctx, func() { relay.Close() })
	node := exec.CommandContext(ctx, *realNode, "-e", program)
	node.Env = []string{"GATES=" + folder, fmt.Sprintf("SLOWER=%d", slower)}
	stdout, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		cancel()
		_ = node.Wait()
		for _, held := range g.held {
			held.Close()
		}
	}()
	printed, before := bufio.NewScanner(stdout), 0.0
	for _, line := range lines {
		name, reading, _ := strings.Cut(line, " ")
		at, _ := strconv.ParseFloat(reading, 64)
		if name[0] == 'j' || name[0] == 'm' {
			time.Sleep(slower * min(longestWait, time.Duration((at-before)*float64(time.Millisecond))))
		}
		if before = at; g.open(name) != nil || !printed.Scan() || strings.Fields(printed.Text())[0] != name {
			return false
		}
	}
	return true
}

func needNode(t *testing.T) {
	if *realNode == "" {
		t.Skip("-node names no real Node")
	}
}

func TestRealNodeHasEveryOrderThatIsTried(t *testing.T) {
	needNode(t)
	const steps, runs = 6, 60
	for seed := 1; seed <= *programs; seed++ {
		program := generate(seed, steps, true)
		tried, _ := triedOrders(t, tracetest.Input(t, "node", program), runs)
		for order, lines := range tried {
			t.Run(fmt.Sprint(seed, " ", order), func(t *testing.T) {
				t.Parallel()
				for _, slower := range []time.Duration{1, 1, 4, 16} {
					if produce(t, program, lines, slower) {
						return
					}
				}
				t.Errorf("Node does not give %q for\n%s", lines, program)
			})
		}
	}
}

func TestRealNodeLacksImpossibleOrders(t *testing.T) {
	needNode(t)
	for order, steps := range map[string]string{
		"start j5 j1 j2 j3 j4": "for (const n of '12345') job('j' + n, () => {})",
		"start m2 m1":          "for (const n of '12') message('m' + n, () => {})",
		"start t2 t1":          "for (const n of '12') timer('t' + n, n * 100, () => {})",
	} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			if lines := strings.Fields(order); produce(t, fmt.Sprintf(prelude, len(lines)-1, "", steps), lines, 1) {
				t.Error("the check passes it")
			}
		})
	}
}
