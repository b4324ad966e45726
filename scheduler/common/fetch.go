package common

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
	"github.com/evtui/evtui/scheduler/loop"
)

// ExpectResponse gives when the answer to a request made now will come: usually after 22 ms, and
// in other orders after anything from 2 to 42.
func ExpectResponse(l *loop.Thread, url string) loop.Moment {
	at := l.Source.Here()
	return l.Clock.Expect(l.Clock.Now().Add(22*time.Millisecond), loop.Range{Early: 20, Late: 20},
		func() model.Fact { return model.NewFact("slip.response", model.Text(url), l.Source.Where(at)) })
}

// SuppliedBody looks a whole URL up among the input's responses, which may leave out the origin.
func SuppliedBody(l *loop.Thread, origin, url string) (body string, found bool) {
	path := strings.TrimPrefix(url, origin)
	for _, key := range [...]string{url, strings.TrimSuffix(url, "/"), path, strings.TrimPrefix(path, "/"), "." + path} {
		if body, found = l.Input.Responses[key]; found {
			break
		}
	}
	return body, found
}

// SimulatedBody gives the body that a request gets. No request leaves the process.
func SimulatedBody(l *loop.Thread, origin, url string) string {
	body, found := SuppliedBody(l, origin, url)
	if !found {
		l.Hint(model.NewFact("missing.response", model.Text(strings.TrimPrefix(url, origin))))
		return "{}"
	}
	return body
}

// Reply makes the simulated answer to a request, as { body, headers }.
func Reply(l *loop.Thread, origin, url string) engine.Value {
	body, contentType := SimulatedBody(l, origin, url), "text/plain"
	if json.Valid([]byte(body)) {
		contentType = "application/json"
	}
	reply, headers := l.VM.Object(), l.VM.Object()
	headers.Define("content-type", l.VM.String(contentType))
	reply.Define("body", l.VM.String(body))
	reply.Define("headers", headers)
	return reply
}
