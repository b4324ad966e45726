package cli

import (
	"io"
	"sync"
	"time"
)

const (
	bufferSize = 64 << 10
	flushDelay = 20 * time.Millisecond
)

// console buffers stdout and stderr as one, so that they stay in order where they meet. Nothing
// waits longer than flushDelay, so a program that hangs has still shown what it printed.
type console struct {
	out, errOut io.Writer

	mu      sync.Mutex
	pending []byte
	target  io.Writer // where pending goes
	timer   *time.Timer
	err     error // the first failure to write
}

func newConsole(stdout, stderr io.Writer) *console { return &console{out: stdout, errOut: stderr} }

func (c *console) stdout() io.Writer { return stream{c, c.out} }
func (c *console) stderr() io.Writer { return stream{c, c.errOut} }

type stream struct {
	*console
	destination io.Writer
}

func (s stream) Write(data []byte) (int, error)       { return writeTo(s, data) }
func (s stream) WriteString(text string) (int, error) { return writeTo(s, text) }

func writeTo[T string | []byte](s stream, data T) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.target != s.destination || len(s.pending)+len(data) > bufferSize {
		s.drain()
		s.target = s.destination
	}
	if s.timer == nil {
		s.timer = time.AfterFunc(flushDelay, func() { _ = s.flush() }) // the last flush reports a failure
	} else if len(s.pending) == 0 {
		s.timer.Reset(flushDelay)
	}
	s.pending = append(s.pending, data...)
	return len(data), nil
}

// flush writes what is pending, and gives the first error of any write so far.
func (c *console) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drain()
	return c.err
}

func (c *console) drain() {
	if len(c.pending) == 0 {
		return
	}
	if _, err := c.target.Write(c.pending); c.err == nil {
		c.err = err
	}
	c.pending = c.pending[:0]
}
