/**
 * Completes a constructor function as `class extends` would, but leaves it callable, since older
 * programs extend Node's classes with `Parent.call(this)`.
 * @template {new (...args: any[]) => any} Class
 * @param {Class} Child
 * @param {Function | null} Parent
 * @param {object & ThisType<InstanceType<Class>>} [members]
 */
function inherit(Child, Parent, members = {}) {
  if (Parent) {
    Object.setPrototypeOf(Child, Parent)
    Object.setPrototypeOf(Child.prototype, Parent.prototype)
  }
  const descriptors = Object.getOwnPropertyDescriptors(members)
  for (const key in descriptors) descriptors[key].enumerable = 'value' in descriptors[key]
  Object.defineProperties(Child.prototype, descriptors)
  return Child
}

module.exports = inherit
