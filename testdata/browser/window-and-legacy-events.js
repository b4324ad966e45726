// Handlers, old ways to make events, and the window's own properties.
function show(name, attempt) {
  try {
    console.log(name, String(attempt()))
  } catch (error) {
    console.log(name, 'throws', error.name)
  }
}
const listener = () => {}
for (const type of ['blur', 'error', 'focus', 'scroll', 'hashchange', 'message', 'popstate', 'click']) {
  show(`body on${type}`, () => {
    document.body[`on${type}`] = listener
    const shared = window[`on${type}`] === listener
    document.body[`on${type}`] = null
    return shared
  })
}
show('body attribute', () => (document.body.setAttribute('onresize', '1'), typeof onresize))
show('rare handlers', () => [document.body.oncopy, window.ondrag, document.onselectionchange].map(String))
show('attribute scope', () => {
  document.body.innerHTML = '<form name=f><input value=v onclick="window.seen = [value, method, typeof getElementById, event.type]"></form>'
  document.querySelector('input').click()
  return seen
})
for (const kind of ['event', 'HTMLEvents', 'MouseEvents', 'uievents', 'CustomEvent', 'PointerEvent', 'Object']) {
  show(`create ${kind}`, () => document.createEvent(kind).constructor.name)
}
show('not initialised', () => document.dispatchEvent(document.createEvent('Event')))
show('initEvent()', () => new Event('x').initEvent())
show('initCustomEvent', () => {
  const event = document.createEvent('CustomEvent')
  event.initCustomEvent('x', true, false, 7)
  return [event.type, event.bubbles, event.detail, document.dispatchEvent(event)]
})
show('initMouseEvent', () => {
  const event = document.createEvent('MouseEvent')
  event.initMouseEvent('x', true, true, window, 1, 2, 3, 4, 5, true, false, false, true, 2, null)
  return [event.view === window, event.detail, event.screenY, event.clientX, event.ctrlKey, event.metaKey, event.button]
})
show('defaults', () => [new PointerEvent('x').pointerId, new PointerEvent('x').isPrimary, new KeyboardEvent('x').location, new MouseEvent('x', { clientX: '3' }).pageX])
for (const [name, target] of Object.entries({ window, html: document.documentElement, body: document.body, form: document.forms[0] })) {
  show(`passive ${name}`, () => [undefined, { passive: undefined }, { passive: false }].map((options) => {
    const cancel = (event) => event.preventDefault()
    target.addEventListener('touchmove', cancel, options)
    const allowed = target.dispatchEvent(new Event('touchmove', { cancelable: true }))
    target.removeEventListener('touchmove', cancel)
    return allowed
  }))
}
show('plain error event', () => {
  let count
  onerror = (...args) => void (count = args.length)
  dispatchEvent(new Event('error'))
  onerror = null
  return count
})
show('window is a target', () => [window instanceof EventTarget, window instanceof Window, window.constructor.name])
show('name', () => ((window.name = 5), (window.status = null), [typeof name, typeof status]))
var name = {}
show('var name', () => name)
show('style values', () => {
  const { style } = document.body
  style.width = 100
  style.height = '10PX'
  style.top = 0
  style.color = '#FF0000'
  style.opacity = '.50'
  style.nonsense = 'a'
  return [style.cssText, style.nonsense, typeof style.other, 'color' in style]
})
show('computed', () => {
  const style = getComputedStyle(document.forms[0])
  return [style.color, style.opacity, style.display, style.backgroundColor]
})
