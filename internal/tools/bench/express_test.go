//go:build linux

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/creack/pty"
)

var (
	expressFolder = flag.String("express", "", "a folder in which express is installed, for BenchmarkExpress")
	expressEvtui  = flag.String("express-evtui", "evtui", "the binary that it measures")
	expressNode   = flag.String("express-node", "node", "the Node that it measures against")
)

const expressHello = `const app = require('express')()
app.get('/', (req, res) => res.send('hello'))
const server = app.listen(0, () => {
  require('http').get({ port: server.address().port }, (res) => {
    res.on('data', (chunk) => console.log(String(chunk))).on('end', () => server.close())
  })
})
`

// BenchmarkExpress times a server that answers one request, from the start of the process.
func BenchmarkExpress(b *testing.B) {
	if *expressFolder == "" {
		b.Skip("give -express")
	}
	program := filepath.Join(*expressFolder, "express-hello.cjs")
	if err := os.WriteFile(program, []byte(expressHello), 0o644); err != nil {
		b.Fatal(err)
	}
	defer os.Remove(program)
	for name, command := range map[string][]string{"node": {*expressNode, program}, "run": {*expressEvtui, "run", program}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if printed, err := exec.Command(command[0], command[1:]...).Output(); err != nil || string(printed) != "hello\n" {
					b.Fatalf("printed %q: %v", printed, err)
				}
			}
		})
	}
	b.Run("first-frame", func(b *testing.B) {
		for b.Loop() {
			process := exec.Command(*expressEvtui, program)
			process.Env = append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8")
			terminal, err := pty.StartWithSize(process, &pty.Winsize{Cols: 200, Rows: 50})
			if err != nil {
				b.Fatal(err)
			}
			err = readUntil(terminal, "Call stack")
			_ = process.Process.Kill()
			_ = process.Wait()
			terminal.Close()
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
