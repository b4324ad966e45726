/**
 * Sorts so that the comparator sees every pair, even of one object.
 * @this {object[]}
 * @param {(x: object, y: object) => number} compare
 */
exports.sortBoxed = function (compare) {
  const boxes = Array.from(this, (item) => ({ item })).sort((x, y) => compare(x.item, y.item))
  boxes.forEach(({ item }, i) => (this[i] = item))
  return this
}
