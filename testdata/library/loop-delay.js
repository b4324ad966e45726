// The measures of the loop see a callback that blocks it, and an observer hears of marks in an immediate.
const { monitorEventLoopDelay, performance, PerformanceObserver, createHistogram } = require('perf_hooks')
const delay = monitorEventLoopDelay({ resolution: 10 })
console.log(delay.enable(), delay.enable(), delay.count, delay.min, delay.mean, performance.eventLoopUtilization())
new PerformanceObserver((list) => console.log(list.getEntries().map((it) => it.name))).observe({ entryTypes: ['mark'] })
setImmediate(() => console.log('before'))
performance.mark('a')
performance.mark('b')
setImmediate(() => console.log('after'))
setTimeout(() => {
  const before = performance.eventLoopUtilization()
  for (const start = Date.now(); Date.now() - start < 150; );
  console.log(performance.eventLoopUtilization(before).utilization, before.idle > 20)
  setTimeout(() => {
    console.log(delay.disable(), delay.max > 140e6, delay.min < 50e6, delay.percentile(50) < 50e6)
  }, 60)
}, 100)
const counts = createHistogram()
for (const n of [1, 2, 3, 10]) counts.record(n)
console.log(counts.count, counts.min, counts.max, counts.mean, counts.stddev, counts.percentile(50), counts.percentile(99))
