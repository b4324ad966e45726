// The performance object, on the virtual clock.

exports.performance = {
  timeOrigin: Date.now() - host.now(),
  now: host.now,
  ...require('user-timing'),
}
