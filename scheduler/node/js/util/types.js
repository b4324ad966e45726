// Each check, and the kinds of object that pass it.
const checks = {
  AnyArrayBuffer: ['ArrayBuffer', 'SharedArrayBuffer'],
  ArgumentsObject: ['Arguments'],
  ArrayBufferView: ['TypedArray', 'DataView'],
  AsyncFunction: ['AsyncFunction', 'AsyncGeneratorFunction'],
  BoxedPrimitive: ['BigInt', 'Boolean', 'Number', 'String', 'Symbol'],
  GeneratorFunction: ['GeneratorFunction', 'AsyncGeneratorFunction'],
  GeneratorObject: ['Generator', 'AsyncGenerator'],
  ModuleNamespaceObject: ['Module'],
  NativeError: ['Error'],
  CryptoKey: [],
  External: [],
  KeyObject: [],
}
for (const kind of checks.BoxedPrimitive) checks[`${kind}Object`] = [kind]
const ownNames = `ArrayBuffer DataView Date Map MapIterator Promise Proxy RegExp Set SetIterator SharedArrayBuffer
  TypedArray WeakMap WeakSet`
for (const kind of ownNames.split(/\s+/)) checks[kind] = [kind]

/** @type {Record<string, (value: any) => boolean>} */
const types = {}
for (const name in checks) types[`is${name}`] = (value) => checks[name].includes(host.kindOf(value))

const elements = 'BigInt64 BigUint64 Float16 Float32 Float64 Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32'
for (const element of elements.split(' ')) {
  types[`is${element}Array`] = (value) => types.isTypedArray(value) && value[Symbol.toStringTag] === `${element}Array`
}

module.exports = types
