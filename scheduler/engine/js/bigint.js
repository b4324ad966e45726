// QuickJS's own asUintN leaves some negative numbers negative.

/**
 * @param {number} bits
 * @param {bigint} value
 */
exports.asUintN = (bits, value) => {
  const signed = BigInt.asIntN(bits, value)
  return signed < 0n ? signed + (1n << BigInt(Math.trunc(bits))) : signed
}
