/**
 * Gives an object properties whose values are made on first use, so that unused code is never compiled.
 * @template {object} T
 * @template {Record<PropertyKey, () => unknown>} Makers
 * @param {T} object
 * @param {Makers} makers
 */
function lazy(object, makers) {
  for (const key of Reflect.ownKeys(makers)) {
    const set = (value) =>
      Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
    Object.defineProperty(object, key, {
      get: () => set(makers[key]())[key],
      set,
      enumerable: true,
      configurable: true,
    })
  }
  return /** @type {T & { [Key in keyof Makers]: ReturnType<Makers[Key]> }} */ (object)
}

module.exports = lazy
