/**
 * Stops the run when an instance is printed in full, since its fields are not those of the real one.
 * @param {Function} Class
 */
module.exports = function opaque(Class) {
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    writable: true,
    configurable: true,
    value(depth) {
      if (depth === null || depth >= 0)
        host.notModelled(['unmodelled.printed-fields', this.constructor?.name ?? Class.name])
      return this
    },
  })
}
