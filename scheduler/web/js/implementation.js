// A second document is only a place to build nodes in, which is what libraries use one for.

const { record } = require('webidl')

function createHTMLDocument() {
  const [documentElement, head, body] = ['html', 'head', 'body'].map((tag) => document.createElement(tag))
  documentElement.append(head, body)
  const makers = ['createElement', 'createTextNode', 'createDocumentFragment'].map((name) => [
    name,
    document[name].bind(document),
  ])
  return record('Document', { nodeType: 9, documentElement, head, body, ...Object.fromEntries(makers) })
}

module.exports = record('DOMImplementation', { createHTMLDocument })
