/**
 * Stops the run when an instance is printed in full, since its fields are not those of the real one.
 * @param {Function} Class
 * @param {string} what
 */
module.exports = function opaque(Class, what) {
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    writable: true,
    configurable: true,
    value(depth) {
      if (depth === null || depth >= 0) host.notModelled(`a printed form of ${what}, with its internal fields`)
      return this
    },
  })
}
