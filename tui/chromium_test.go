//go:build unix

package tui

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// chromium is a real browser with one page, driven through its debugging pipe.
type chromium struct {
	*testing.T
	requests *os.File
	replies  *bufio.Reader
	session  string
	sent     int
}

// startChromium skips the test where there is none, unless EVTUI_TEST_CHROMIUM is set.
func startChromium(t *testing.T) *chromium {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("EVTUI_TEST_CHROMIUM") == "" {
		t.Skip("chromium is not installed")
	}
	itsInput, requests, _ := os.Pipe()
	replies, itsOutput, _ := os.Pipe()
	profile, _ := os.MkdirTemp("", "evtui-chromium-") //nolint:usetesting // its helpers may still write there as it is removed
	cmd := exec.Command(path, "--headless", "--disable-quic", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start otherwise
	}
	cmd.ExtraFiles = []*os.File{itsInput, itsOutput}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = itsInput.Close(), itsOutput.Close()
	t.Cleanup(func() {
		_ = requests.Close() // which ends it
		_, _ = cmd.Wait(), os.RemoveAll(profile)
	})
	c := &chromium{T: t, requests: requests, replies: bufio.NewReader(replies)}
	target := c.call("Target.createTarget", `{"url":"about:blank"}`).TargetID
	c.session = fmt.Sprintf(`,"sessionId":%q`, c.call("Target.attachToTarget", `{"targetId":"`+target+`","flatten":true}`).SessionID)
	c.call("Page.enable", "{}")
	return c
}

type devToolsResult struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

func (c *chromium) call(method, params string) devToolsResult {
	c.Helper()
	c.sent++
	fmt.Fprintf(c.requests, `{"id":%d,"method":%q,"params":%s%s}`+"\x00", c.sent, method, params, c.session)
	return c.await(c.sent, "")
}

// await reads until the reply to a request, or until an event.
func (c *chromium) await(id int, event string) devToolsResult {
	c.Helper()
	for {
		var message struct {
			ID     int
			Method string
			Result devToolsResult
			Error  json.RawMessage
		}
		data, err := c.replies.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(data[:len(data)-1], &message)
		}
		if err != nil || message.Error != nil || message.Result.ExceptionDetails != nil {
			c.Fatalf("%v: %s", err, data)
		}
		if message.ID == id && message.Method == event {
			return message.Result
		}
	}
}

func (c *chromium) open(url string, width int) {
	c.call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width":%d,"height":800,"deviceScaleFactor":1,"mobile":%t}`, width, width < 500))
	c.call("Page.navigate", fmt.Sprintf(`{"url":%q}`, url))
	c.await(0, "Page.loadEventFired")
}

// value gives an expression as a string, once it has settled.
func (c *chromium) value(expression string) string {
	c.Helper()
	quoted, _ := json.Marshal("(async () => String(await (" + expression + ")))()")
	return c.call("Runtime.evaluate", `{"awaitPromise":true,"expression":`+string(quoted)+`}`).Result.Value
}

func (c *chromium) press(key string) {
	c.call("Input.dispatchKeyEvent", fmt.Sprintf(`{"type":"keyDown","key":%q}`, key))
}
