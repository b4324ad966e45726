// The names that have a legacy code. Each one's code is its place in the list.
const names = [
  '',
  'IndexSizeError',
  '',
  'HierarchyRequestError',
  'WrongDocumentError',
  'InvalidCharacterError',
  '',
  'NoModificationAllowedError',
  'NotFoundError',
  'NotSupportedError',
  'InUseAttributeError',
  'InvalidStateError',
  'SyntaxError',
  'InvalidModificationError',
  'NamespaceError',
  'InvalidAccessError',
  '',
  'TypeMismatchError',
  'SecurityError',
  'NetworkError',
  'AbortError',
  'URLMismatchError',
  'QuotaExceededError',
  'TimeoutError',
  'InvalidNodeTypeError',
  'DataCloneError',
]

class DOMException extends Error {
  #name
  #message

  constructor(message = '', /** @type {string | { name?: string, cause?: unknown }} */ options = 'Error') {
    super()
    const hasOptions = typeof options === 'object' && options !== null
    this.#name = hasOptions ? `${options.name ?? 'Error'}` : `${options}`
    this.#message = `${message}`
    if (hasOptions && 'cause' in options) {
      Object.defineProperty(this, 'cause', { value: options.cause, writable: true, configurable: true })
    }
    this.stack = `${this.stack}`
      .replace(/^(?! {4}at ).*\n?/, '')
      .replace(/^/, () => `${this}\n`)
      .trimEnd()
  }

  static #is(value) {
    return #name in value
  }
  get name() {
    return DOMException.#is(this) ? this.#name : 'Error'
  }
  get message() {
    return DOMException.#is(this) ? this.#message : ''
  }
  get code() {
    return Math.max(0, names.indexOf(this.name))
  }
}

require('interface').defineInterface(DOMException)
const constants = `INDEX_SIZE DOMSTRING_SIZE HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED
  NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED INUSE_ATTRIBUTE INVALID_STATE SYNTAX INVALID_MODIFICATION NAMESPACE
  INVALID_ACCESS VALIDATION TYPE_MISMATCH SECURITY NETWORK ABORT URL_MISMATCH QUOTA_EXCEEDED TIMEOUT INVALID_NODE_TYPE
  DATA_CLONE`
constants.split(/\s+/).forEach((name, i) => {
  for (const holder of [DOMException, DOMException.prototype]) {
    Object.defineProperty(holder, `${name}_ERR`, { value: i + 1, enumerable: true })
  }
})

module.exports = { DOMException }
