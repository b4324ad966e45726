// The performance object and the measures of the loop, on the virtual clock.
const timing = require('user-timing')

/** @typedef {{ idle: number, active: number }} Usage */

/** @type {(later?: Usage, earlier?: Usage) => object} Since the start, since one result, or between two. */
function eventLoopUtilization(later, earlier) {
  const { idle: slept, running } = host.loopUsage()
  if (running === 0 || require('version').unmeasuredLoop) return { idle: 0, active: 0, utilization: 0 }
  const now = { idle: slept, active: running - slept }
  const [to, from] = earlier ? [later, earlier] : [now, later ?? { idle: 0, active: 0 }]
  const [idle, active] = [to.idle - from.idle, to.active - from.active]
  return { idle, active, utilization: active / (idle + active) }
}

/** @type {Set<(entry: object) => void>} */
const observers = new Set()

function observed(entry) {
  for (const observer of observers) observer(entry)
  return entry
}

module.exports = require('lazy')(
  {
    eventLoopUtilization,
    monitorEventLoopDelay: (options) => require('perf/histogram').monitorEventLoopDelay(options),
    createHistogram: () => new (require('perf/histogram').RecordableHistogram)(),
    performance: {
      timeOrigin: Date.now() - host.now(),
      now: host.now,
      ...timing,
      mark: (name, options) => observed(timing.mark(name, options)),
      measure: (name, first, last) => observed(timing.measure(name, first, last)),
      eventLoopUtilization,
    },
  },
  { PerformanceObserver: () => require('perf/observer')(observers) },
)
