'use strict'

/** A class that extends this one adds its private fields to any object, where no program can see them. */
class Stamp {
  /** @param {object} object */
  constructor(object) {
    return object
  }
}

/**
 * Makes a method, if the object has it, tell of each call once that has returned.
 * @param {object} object
 * @param {string | symbol} key
 * @param {(self: any, args: any[], method: Function, result: any) => void} tell
 */
function afterEachCall(object, key, tell) {
  const original = Object.getOwnPropertyDescriptor(object, key)?.value
  if (typeof original !== 'function') return
  /** @this {unknown} @param {unknown[]} args */
  function method(...args) {
    const result = Reflect.apply(original, this, args)
    tell(this, args, method, result)
    return result
  }
  Object.defineProperties(method, { name: { value: original.name }, length: { value: original.length } })
  Reflect.set(object, key, method)
}

module.exports = { Stamp, afterEachCall }
