// Where the runtimes' shared APIs differ. A flag that is not set means what the web's standards say.

/**
 * @typedef {object} Manners
 * @property {boolean} [codesErrors] A refused argument's error has a `code`.
 * @property {boolean} [codesRecursion] Dispatching an event inside itself is a coded error, not a DOMException.
 * @property {boolean} [hearsLateListeners] A listener added in a dispatch hears it, unless the last one added it.
 * @property {boolean} [reportsRejectedListeners] A listener's rejected promise is an uncaught exception.
 * @property {boolean} [skipsMuteListeners] A listener object with no handleEvent is passed over without an error.
 * @property {boolean} [warnsOfManyListeners] Too many listeners of one type cause a process warning.
 * @property {boolean} [strictOptions] Options and delays of the wrong type are refused, and `once` is read first.
 * @property {boolean} [ignoresStopOutsideTrees] A target with no parent dispatches an event that is already stopped.
 * @property {boolean} [keepsStopOutsideTrees] Such a target leaves a stopped event stopped.
 * @property {boolean} [initKeepsFlags] initEvent leaves an event cancelled or stopped.
 * @property {boolean} [initKeepsTarget] initEvent leaves an event's target.
 * @property {boolean} [plainHandlers] An on<type> handler keeps its place when cleared, and cannot cancel by its result.
 * @property {boolean} [signalRemovesInTurn] A signal takes a listener away in its turn among its own listeners.
 * @property {boolean} [sharesIsTrusted] isTrusted is on the prototype, and not on each event.
 * @property {(subject: string) => boolean} [lacksCode] Whether a shared API's error has no `code` all the same.
 * @property {boolean} [keepsAnyHandler] An on<type> property holds a value that is not an object.
 * @property {boolean} [looseEvents] Any listener, and any init but null, is accepted, and events have no initEvent.
 * @property {boolean} [nullIsNoQuery] URLSearchParams takes null as empty, and not as text.
 * @property {boolean} [checksPairType] A query pair that is not an object is a bad argument, and not a bad tuple.
 * @property {boolean} [looseBodies] A text body sets no content-type, and a GET request may have a body.
 * @property {boolean} [detachesBeforeChecking] A buffer that is transferred twice is detached, and then refused.
 * @property {boolean} [cloneThrowsTypeErrors] To clone a detached buffer or a port is a TypeError.
 * @property {string[]} [uncloneable] The only interfaces that structuredClone refuses. Others become plain objects.
 */

/** @type {Manners} */
const node = {
  codesErrors: true,
  codesRecursion: true,
  hearsLateListeners: true,
  reportsRejectedListeners: true,
  skipsMuteListeners: true,
  warnsOfManyListeners: true,
  strictOptions: true,
  ignoresStopOutsideTrees: true,
  keepsStopOutsideTrees: true,
  initKeepsFlags: true,
  initKeepsTarget: true,
  plainHandlers: true,
  signalRemovesInTurn: true,
  sharesIsTrusted: true,
  uncloneable: ['URL', 'URLSearchParams', 'Headers', 'Request', 'Response', 'MessagePort'],
}

/** @type {Record<string, Manners>} */
const others = {
  node24: { ...node, keepsAnyHandler: true, nullIsNoQuery: true },
  deno: {
    codesErrors: true,
    lacksCode: (subject) => !['name', 'callback', 'pair.length', 'target.this'].includes(subject),
    looseEvents: true,
    nullIsNoQuery: true,
    detachesBeforeChecking: true,
    plainHandlers: true,
    signalRemovesInTurn: true,
    sharesIsTrusted: true,
    uncloneable: ['Headers', 'Request', 'Response', 'MessagePort'],
  },
  bun: {
    codesErrors: true,
    lacksCode: (subject) => ['options.signal', 'signals', 'event.this', 'pair.length'].includes(subject),
    codesRecursion: true,
    ignoresStopOutsideTrees: true,
    checksPairType: true,
    looseBodies: true,
    cloneThrowsTypeErrors: true,
  },
  browser: {
    skipsMuteListeners: true,
    ignoresStopOutsideTrees: true,
    keepsStopOutsideTrees: true,
    initKeepsTarget: true,
  },
  firefox: {},
}

module.exports = others[host.runtimeName()] ?? node
