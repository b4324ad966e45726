//go:build linux

package main

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

const (
	requests = `const http = require('http')
const server = http.createServer((request, response) => response.end('ok'))
server.listen(0, '127.0.0.1', async () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: new http.Agent({ keepAlive: true }) }
  for (let i = 0; i < process.argv[2]; i++) await new Promise((done) => http.get(options, (r) => r.resume().on('end', done)))
  options.agent.destroy()
  server.close()
})`
	chain = `let p = Promise.resolve(0)
for (let i = 0; i < process.argv[2]; i++) p = p.then((n) => n + 1)
p.then((n) => console.log(n))`
)

// recordingTargets times evtui record, from its start until the file is written, against a plain node.
func (w workshop) recordingTargets() (targets []target, err error) {
	const rounds = 15 // in turn, so that a change in the machine's speed falls on both
	script, file := w.path("real.js"), w.path("real.evtui")
	record := []string{"record", "-o", file, "--", "node", script}
	for _, c := range []struct {
		what, source string
		size         int
		most         float64
	}{{"3,000 HTTP requests", requests, 3000, 1.5}, {"a chain of 100,000 promises", chain, 100_000, 3}} {
		if err := os.WriteFile(script, []byte(c.source), 0o600); err != nil {
			return nil, err
		}
		var plain, recorded time.Duration
		for range rounds {
			one, err := timeProcess("node", script, strconv.Itoa(c.size))
			if err != nil {
				return nil, err
			}
			other, err := timeProcess(w.evtui(), append(record, strconv.Itoa(c.size))...)
			if err != nil {
				return nil, err
			}
			plain, recorded = plain+one.time/rounds, recorded+other.time/rounds
		}
		ratio := float64(recorded) / float64(plain)
		targets = append(targets, target{
			"`evtui record` on " + c.what, fmt.Sprintf("%v times Node's time", c.most),
			fmt.Sprintf("%.2f: %s against %s", ratio, ms(recorded), ms(plain)), ratio <= c.most, "",
		})
	}
	if _, err := output(w.evtui(), append(record, "1000000")...); err != nil {
		return nil, err
	}
	opening, err := timeProcess(w.evtui(), "run", file)
	return append(targets, target{"Opening a recording of a million callbacks", "1 s", ms(opening.time), opening.time < time.Second, ""}), err
}
