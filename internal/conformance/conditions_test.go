package conformance

import "github.com/evtui/evtui/model"

var (
	tick      = all(leaves(model.Ticks), oldest)
	microtask = all(leaves(model.Microtasks), oldest)
	timer     = all(leaves(model.Timers), during(model.PhaseTimers), due)
	immediate = all(leaves(model.Check), during(model.PhaseCheck), oldest, queuedBeforePhase)
	polled    = all(leaves(model.IO), oldest)
	task      = all(leaves(model.Tasks), empty(model.Microtasks), due)
	frame     = all(enters(model.PhaseRender), empty(model.Microtasks))
	event     = is(model.KindEvent)

	ticksFirst = noneSince(model.Microtasks)
	idle       = all(drained, empty(model.Timers), empty(model.IO), empty(model.Close), empty(model.Tasks))

	modern, node10, deno, bun = on("node", "node24", "deno", "bun"), on("node10"), on("deno"), on("bun")
	chromium, firefox         = on("browser"), on("firefox")
	browser                   = on("browser", "firefox")
)

// conditions gives, for each rule, what must be true of a step that cites it.
var conditions = map[string][]claim{
	// Every runtime.
	"run-to-completion":  {is(model.KindStatement), inTask, uninterrupted},
	"call-returned":      {is(model.KindResume), afterCall, uninterrupted},
	"await.pauses":       {is(model.KindAwait), pausesOne},
	"await.resumes":      {is(model.KindResume), not(afterCall), named(model.NameAwait)},
	"callback-returned":  {is(model.KindReturn), settles},
	"runtime-continues":  {is(model.KindReturn), not(settles)},
	"fold":               {is(model.KindFold), noEffects},
	"end.finished":       {is(model.KindEnd), finished, idle, nothingKept},
	"end.early":          {is(model.KindEnd), either(not(finished), not(drained))},
	"microtask.await":    {microtask, named(model.NameAwait)},
	"microtask.thenable": {microtask, named(model.NameThenable)},
	"microtask.adopt":    {microtask, named(model.NameAdopt)},
	"microtask.relay":    {microtask, skipped},
	"microtask.import":   {microtask, named("import()")},

	// Ticks and microtasks on a server.
	"node.script":                {direct, isScript, firstStep, not(browser)},
	"ticks.after-script":         {tick, afterScript, ticksFirst},
	"microtasks.after-script":    {microtask, afterScript, ticksDone, during(model.PhaseScript)},
	"microtasks.in-module":       {microtask, afterScript, noneSince(model.Ticks)},
	"ticks.after-callback":       {tick, not(afterScript), ticksFirst},
	"microtasks.after-callback":  {microtask, not(afterScript), ticksDone},
	"ticks.after-microtasks":     {tick, not(ticksFirst), microtasksDone},
	"ticks.after-module":         {tick, afterScript, microtasksDone},
	"ticks.after-throw":          {either(tick, microtask), afterError},
	"ticks.nested":               {tick, queuedBy(model.Ticks), not(justAfter(model.Microtasks))},
	"rejection.after-report":     {either(tick, microtask), notLeftOver},
	"microtasks.after-ticks":     {microtask, not(noneSince(model.Ticks)), ticksDone},
	"ticks.after-timer":          {modern, tick, follows(model.Timers), ticksFirst},
	"microtasks.after-timer":     {modern, microtask, follows(model.Timers), ticksDone},
	"ticks.after-immediate":      {modern, tick, follows(model.Check), ticksFirst},
	"microtasks.after-immediate": {modern, microtask, follows(model.Check), ticksDone},
	"microtasks.after-exit":      {microtask, during(model.PhaseExit)},

	// A server's phases.
	"phase.timers":           {enters(model.PhaseTimers)},
	"phase.pending":          {enters(model.PhasePending)},
	"phase.prepare":          {enters(model.PhasePrepare), noEffects},
	"phase.poll":             {during(model.PhasePoll), either(is(model.KindPhase), all(event, fills(model.IO)))},
	"phase.check":            {enters(model.PhaseCheck)},
	"phase.close":            {enters(model.PhaseClose)},
	"phase.idle":             {enters(model.PhaseIdle), not(browser), idle},
	"loop.sleeps":            {sleeps, not(browser), idle},
	"timers.due":             {timer, either(inPhase, not(sameDelay), earliest)},
	"timers.same-delay":      {timer, not(bun), not(inPhase), sameDelay},
	"timers.after-throw":     {timer, not(inPhase), afterThrow, not(drained)},
	"timers.refreshed-late":  {event, during(model.PhaseTimers), fills(model.Timers)},
	"timers.no-callback":     {event, during(model.PhaseTimers)},
	"immediates.after-poll":  {on("node", "node24", "node10"), immediate, inPhase},
	"immediates.in-order":    {immediate, not(inPhase), drained},
	"immediates.after-throw": {immediate, not(inPhase), afterThrow, not(drained)},
	"pending.deferred":       {either(leaves(model.Pending), leaves(model.IO)), tagged("pending")},
	"poll.callback":          {polled, during(model.PhasePoll)},
	"poll.direct-callback":   {leaves(model.IO), on("deno", "bun"), drained},
	"poll.messages":          {event, not(browser), drained},
	"poll.message":           {polled, during(model.PhasePoll), named("message")},
	"close.callback":         {leaves(model.Close), during(model.PhaseClose), newest},

	// Errors and the end of a process.
	"process.uncaught":       {not(browser), either(event, all(direct, named("uncaughtException")))},
	"process.catcher":        {direct, named("error handler")},
	"process.recovers":       {event, afterError, either(fills(model.Check), inTask)},
	"process.before-exit":    {direct, named("beforeExit"), during(model.PhaseExit)},
	"process.exit":           {direct, named("exit listener")},
	"rejection.unhandled":    {not(browser), either(event, all(direct, named("unhandledRejection")))},
	"rejection.handled-late": {direct, named("rejectionHandled")},

	"node10.timer-batch":                 {node10, timer, not(inPhase), sameDelay, noneSince(model.Ticks), noneSince(model.Microtasks)},
	"node10.timer-joins-phase":           {node10, during(model.PhaseTimers), either(timer, all(event, fills(model.Timers)))},
	"node10.immediate-batch":             {node10, immediate, not(inPhase), noneSince(model.Ticks), noneSince(model.Microtasks)},
	"node10.ticks-after-timers":          {node10, tick, follows(model.Timers), ticksFirst},
	"node10.microtasks-after-timers":     {node10, microtask, follows(model.Timers), ticksDone},
	"node10.ticks-after-immediates":      {node10, tick, follows(model.Check), ticksFirst},
	"node10.microtasks-after-immediates": {node10, microtask, follows(model.Check), ticksDone},

	"deno.io-is-a-promise":  {deno, microtask, during(model.PhasePoll)},
	"deno.message":          {deno, either(all(polled, named("message")), all(microtask, either(follows(model.IO), named("port close"))))},
	"deno.after-throw":      {deno, afterScript, either(all(microtask, noneSince(model.Ticks)), all(tick, microtasksDone))},
	"deno.immediates-first": {deno, immediate, inPhase},
	"deno.global-event":     {deno, direct, named("listener")},

	"bun.io-is-a-promise":  {bun, microtask, during(model.PhasePoll)},
	"bun.first-ticks":      {bun, tick},
	"bun.socket":           {bun, polled},
	"bun.message":          {bun, polled, named("message")},
	"bun.last-sleep":       {bun, sleeps},
	"bun.immediates-first": {bun, immediate, inPhase},
	"bun.by-deadline":      {bun, timer, earliest},

	// Browsers.
	"browser.main-script":               {browser, direct, isScript, firstStep},
	"browser.script":                    {browser, direct, isScript, empty(model.Microtasks)},
	"browser.inserted-script":           {browser, direct, isScript, not(firstStep)},
	"browser.fetched-script":            {either(all(task, named("fetched script")), all(direct, isScript))},
	"browser.ordered-script":            {either(all(task, named("fetched script")), all(direct, isScript))},
	"browser.parser-resumes":            {either(all(task, named("parser")), all(event, fills(model.Waiting)))},
	"browser.load":                      {either(all(task, named("load")), all(event, fills(model.Tasks)))},
	"browser.microtasks":                {browser, microtask, not(follows(model.Frames))},
	"browser.microtasks-after-listener": {browser, microtask, afterBrowsersOwn},
	"browser.microtasks-in-frame":       {browser, microtask, follows(model.Frames)},
	"browser.sleep":                     {browser, sleeps, idle},
	"browser.arrival":                   {browser, event, fills(model.Tasks)},
	"browser.hop":                       {browser, event, fills(model.Tasks)},
	"browser.late-frame":                {frame, overdue},
	"browser.click-frame":               {frame},
	"browser.frame-callback":            {leaves(model.Frames), during(model.PhaseRender), oldest, queuedBeforePhase, drained},
	"browser.resize-observer":           {is(model.KindStart), during(model.PhaseRender), named("ResizeObserver")},
	"browser.intersection-observer":     {task, named("IntersectionObserver")},
	"page.frame-event":                  {leaves(model.Frames), during(model.PhaseRender), foremost, drained},
	"page.frame-event-due":              {browser, event, fills(model.Frames)},
	"page.dialog-close":                 {task, named("close")},
	"page.traverse":                     {task, named("popstate", "popstate listener")},
	"browser.paint":                     {event, during(model.PhaseRender), drained},
	"browser.person-clicks":             {browser, event, fills(model.Tasks), fills(model.Waiting)},
	"browser.mouse-down":                {task, named("mouse down")},
	"browser.click":                     {task, named("click")},
	"browser.response":                  {task, named("fetch", "XMLHttpRequest")},
	"browser.response-body":             {task, not(isTimer), not(named("message"))},
	"browser.request-timeout":           {task, named("XMLHttpRequest timeout")},
	"browser.signal-timeout":            {task, named("AbortSignal.timeout")},
	"browser.rejection-found":           {event, drained, fills(model.Tasks)},
	"browser.unhandled-rejection":       {task, named("unhandledrejection")},
	"browser.rejection-handled":         {task, named("rejectionhandled")},
	"browser.uncaught":                  {browser, either(event, all(direct, named("error listener")))},
	"browser.hashchange":                {task, named("hashchange")},
	"browser.link":                      {task, named("link")},
	"browser.leave":                     {task, named("navigation")},
	"browser.toggle":                    {task, named("toggle")},
	"browser.broadcast":                 {task, named("broadcast")},
	"browser.import":                    {task, named("import()")},
	"browser.import-again":              {task, named("import()")},
	"browser.image":                     {task, named("image")},
	"browser.idle-period":               {browser, enters(model.PhaseIdle), idle},
	"browser.idle-callback":             {task, tagged("idle"), oldest},
	"browser.idle-timeout":              {task, tagged("timeout")},
	"browser.post-task":                 {task, named("scheduler.postTask")},
	"browser.yield":                     {task, named("scheduler.yield")},

	"chromium.zero-timer":     {chromium, task, isTimer, noDelay},
	"chromium.timer":          {chromium, task, named("setTimeout"), not(noDelay), not(tagged("clamped"))},
	"chromium.clamped-timer":  {chromium, task, isTimer, tagged("clamped")},
	"chromium.interval":       {chromium, task, named("setInterval")},
	"chromium.timer-due":      {chromium, event, fills(model.Tasks), drained},
	"chromium.port-message":   {chromium, task, named("port message")},
	"chromium.port-backlog":   {chromium, task, named("port message"), not(noDelay)},
	"chromium.window-message": {chromium, task, named("window message")},
	"chromium.frame":          {chromium, frame},
	"chromium.module":         {chromium, direct, isScript},
	"chromium.loaded":         {chromium, either(all(task, named("page load", "end of parsing")), all(event, fills(model.Tasks)))},

	"firefox.timer":          {firefox, task, named("setTimeout"), not(tagged("clamped"))},
	"firefox.clamped-timer":  {firefox, task, isTimer, tagged("clamped")},
	"firefox.interval":       {firefox, either(all(task, named("setInterval")), all(event, not(noEffects)))},
	"firefox.timer-due":      {firefox, event, fills(model.Tasks)},
	"firefox.batch-breaks":   {firefox, event, follows(model.Tasks), not(empty(model.Tasks))},
	"firefox.task-delay":     {firefox, task, named("delay of scheduler.postTask")},
	"firefox.port-message":   {firefox, task, named("port message")},
	"firefox.port-backlog":   {firefox, task, named("port message"), not(noDelay)},
	"firefox.window-message": {firefox, task, named("window message")},
	"firefox.frame":          {firefox, frame},
	"firefox.ready-state":    {firefox, direct, named("readystatechange"), afterScript},
	"firefox.module":         {firefox, direct, isScript},
	"firefox.parser-pauses":  {firefox, either(all(task, named("parser")), all(event, fills(model.Tasks)))},
	"firefox.loaded":         {firefox, either(all(task, named("page load", "end of parsing")), all(event, fills(model.Tasks)))},
}
