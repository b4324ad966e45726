/** @type {(array: Int32Array | BigInt64Array, index: number, value: number | bigint, timeout?: number) => object} */
module.exports = function waitAsync(array, index, value, timeout) {
  const { promise, resolve } = Promise.withResolvers()
  const cancel = host.watchCell(array, index, value, () => resolve('ok'))
  if (!cancel) return { async: false, value: 'not-equal' }
  if (timeout <= 0 && cancel()) return { async: false, value: 'timed-out' }
  if (timeout < 2 ** 31) host.signalTimeout(() => cancel() && resolve('timed-out'), Math.ceil(timeout))
  return { async: true, value: promise }
}
