// The records that changes to the tree make, and the errors of those that are refused.
function run(name, change, options = { childList: true, subtree: true, attributes: true, characterData: true }) {
  const box = document.createElement('div')
  box.innerHTML = '<a class="x">1</a><b>2</b><i>3</i>'
  const observer = new MutationObserver(() => {})
  const names = (nodes) => Array.from(nodes, (node) => node?.nodeName ?? '-').join('')
  try {
    observer.observe(box, options)
    change(box, ...box.children)
    const records = observer.takeRecords().map((it) =>
      [it.type[0], it.target.nodeName, names(it.addedNodes), names(it.removedNodes), names([it.previousSibling, it.nextSibling])].join('/'))
    console.log(name, records.join(' '), box.textContent)
  } catch (error) {
    console.log(name, error.name)
  }
}
run('replace by next', (box, a, b) => box.replaceChild(b, a))
run('before itself', (box, a, b) => b.before('t', b))
run('after next', (box, a, b) => a.after(b, 't'))
run('replaceWith itself', (box, a, b) => a.replaceWith(b, a))
run('prepend first', (box, a) => box.prepend('t', a))
run('replaceChildren', (box, a) => box.replaceChildren(a))
run('same class', (box, a) => a.classList.add('x'))
run('empty token', (box, a) => a.classList.add(''))
run('spaced token', (box, a) => a.classList.toggle('a b'))
run('bad attribute', (box, a) => a.setAttribute('a b', 1))
run('empty text', (box, a) => (a.textContent = ''))
run('old value alone', () => {}, { childList: true, attributes: false, attributeOldValue: true })
run('filter alone', () => {}, { childList: true, attributes: false, attributeFilter: [] })
run('text in document', () => document.append('t'))
run('second root', (box) => document.append(box))
run('doctype in element', (box) => box.append(document.firstChild))
run('one argument', (box, a) => box.insertBefore(a))
run('new Element', () => new HTMLDivElement())
run('classes', (box) => (box.textContent = ['x', 'x-y', 'video', 'td', 'nav'].map((tag) => document.createElement(tag).constructor.name)))
