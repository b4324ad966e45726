// Older packages extend Node's classes with `Parent.call(this)`, which a class forbids. A class allows it if it
// extends adopting(Parent), or such a class, and is exported as callable(Class).

/** @type {object | undefined} The object that the constructor now being called has to set up. */
let adopted

/** @type {<T extends Function>(Parent: T) => T} `Parent` is a plain function. */
exports.adopting = (Parent) => {
  function Base(...args) {
    const self = adopted ?? this
    adopted = undefined
    Parent.apply(self, args)
    return self
  }
  return Object.setPrototypeOf(Object.assign(Base, { prototype: Parent.prototype }), Parent)
}

/** @type {<T extends Function>(Class: T) => T} */
exports.callable = (Class) => {
  function Callable(...args) {
    if (!new.target && this instanceof Class) adopted = this
    return Reflect.construct(Class, args, new.target ?? Class)
  }
  Object.defineProperties(Callable, { name: { value: Class.name }, prototype: { value: Class.prototype } })
  Class.prototype.constructor = Callable
  return Object.setPrototypeOf(Callable, Object.getPrototypeOf(Class.prototype).constructor)
}
