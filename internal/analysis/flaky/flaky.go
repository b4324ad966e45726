// Package flaky finds an order in which a test fails, by running it again with its I/O delayed.
package flaky

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/evtui/evtui/internal/analysis/orders"
	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler"
)

// The default budget: runs for each test, and time for all of them.
const (
	DefaultRuns = 300
	DefaultTime = 45 * time.Second
)

// Verdict is what became of a test.
type Verdict uint8

// The verdicts.
const (
	Passed     Verdict = iota // in every order that was tried
	Flaky                     // it passes in the usual order, and fails in another
	Failed                    // in the usual order
	Unmodelled                // evtui had to stop it
	Skipped
)

func (v Verdict) String() string {
	return [...]string{"passed", "flaky", "failed", "not-modelled", "skipped"}[v]
}

// Result is about one test with its subtests, or with no Name, about a whole file.
type Result struct {
	Name     string
	Verdict  Verdict
	Orders   int  // how many different ones were tried
	Complete bool // there is no other
	Finding  *Finding
}

// Finding is how a test failed, or why it was stopped.
type Finding struct {
	Choices []model.Choice
	Test    string // the one that failed, which may be a subtest or a suite
	// Problem is evtui's sentence, or else Error has what was thrown.
	Problem model.Fact
	Error   string
	Place   model.Place
	Line    string // of source, at Place
	// Why has sentences on what was slow, and on which callbacks changed places.
	Why []model.Fact
}

// Progress counts the tests whose search is over, and those that are known so far.
type Progress func(done, known int)

// session is what the searches of all files share.
type session struct {
	ctx   context.Context
	timed context.Context // ends with the time budget, which only the search for other orders obeys
	cores chan struct{}
	runs  int // for each test

	mu          sync.Mutex
	done, known int
	progress    Progress
	// tried hears of every run with other choices.
	tried func(*run)
}

// Search gives the results of each input's tests. They do not depend on the number of cores, unless
// the time runs out. It fails if ctx is cancelled.
func Search(ctx context.Context, inputs []scheduler.Input, budget orders.Budget, progress Progress) ([][]Result, error) {
	return (&session{progress: progress, tried: func(*run) {}}).search(ctx, inputs, budget)
}

func (s *session) search(ctx context.Context, inputs []scheduler.Input, budget orders.Budget) ([][]Result, error) {
	s.ctx, s.timed, s.runs = ctx, ctx, cmp.Or(budget.Runs, DefaultRuns)
	s.cores = make(chan struct{}, runtime.GOMAXPROCS(0))
	if budget.Time >= 0 {
		var cancel context.CancelFunc
		s.timed, cancel = context.WithTimeout(ctx, cmp.Or(budget.Time, DefaultTime))
		defer cancel()
	}
	results := make([][]Result, len(inputs))
	inParallel(len(inputs), func(i int) { results[i] = (&file{session: s, in: inputs[i]}).search() })
	return results, ctx.Err()
}

func (s *session) count(done, known int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done, s.known = s.done+done, s.known+known
	s.progress(s.done, s.known)
}

func inParallel(n int, do func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { do(i) })
	}
	group.Wait()
}
