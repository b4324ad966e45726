const { idOf } = require('node')

const [DISCONNECTED, PRECEDING, FOLLOWING, CONTAINS, CONTAINED_BY, IMPLEMENTATION_SPECIFIC] = [1, 2, 4, 8, 16, 32]

/** @type {(node: TreeNode) => TreeNode[]} */
const pathTo = (node) => (node.parentNode ? [...pathTo(node.parentNode), node] : [node])

/** @type {(node: any, other: any) => number} Says where the other node is, as compareDocumentPosition does. */
function position(node, other) {
  if (node === other) return 0
  if (node.contains(other)) return CONTAINED_BY | FOLLOWING
  if (other.contains(node)) return CONTAINS | PRECEDING
  const [here, there] = [pathTo(node), pathTo(other)]
  const fork = here.findIndex((ancestor, depth) => ancestor !== there[depth])
  if (fork === 0)
    return DISCONNECTED | IMPLEMENTATION_SPECIFIC | (idOf(there[0]) < idOf(here[0]) ? PRECEDING : FOLLOWING)
  for (let next = here[fork]; next; next = next.nextSibling) if (next === there[fork]) return FOLLOWING
  return PRECEDING
}

module.exports = { position }
