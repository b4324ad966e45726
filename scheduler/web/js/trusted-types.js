// No page here demands trusted types, so a policy only marks the texts that it makes.

const { defineInterface } = require('interface')
const { record } = require('webidl')

class TrustedTypePolicyFactory {
  /** @param {string} name @param {Record<string, Function>} [rules] */
  createPolicy(name, rules = {}) {
    const policy = record('TrustedTypePolicy', { name: `${name}` })
    for (const kind of ['HTML', 'Script', 'ScriptURL']) {
      policy[`create${kind}`] = (/** @type {unknown} */ input, /** @type {unknown[]} */ ...rest) => {
        if (!rules[`create${kind}`]) throw new TypeError(`Policy ${name} did not specify a 'create${kind}' member.`)
        const text = `${rules[`create${kind}`](`${input}`, ...rest) ?? ''}`
        return record(`Trusted${kind}`, { toString: () => text, toJSON: () => text })
      }
    }
    return policy
  }
}
defineInterface(TrustedTypePolicyFactory)

module.exports = { TrustedTypePolicyFactory, trustedTypes: new TrustedTypePolicyFactory() }
