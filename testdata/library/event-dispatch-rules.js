// The fine points of one dispatch on a plain target.
function run(name, body) {
  const log = []
  try {
    body(new EventTarget(), (text) => () => void log.push(text), log)
  } catch (error) {
    log.push(`throws ${error.name} ${error.code}`)
  }
  console.log(name, log.join())
}
const ping = () => new Event('x', { cancelable: true })
run('added by the last', (target, say) => {
  target.addEventListener('x', () => target.addEventListener('x', say('added')))
  target.dispatchEvent(ping())
})
run('added by the first', (target, say) => {
  target.addEventListener('x', () => target.addEventListener('x', say('added')))
  target.addEventListener('x', say('second'))
  target.dispatchEvent(ping())
})
run('removed and added again', (target, say) => {
  const second = say('second')
  target.addEventListener('x', () => {
    target.removeEventListener('x', second)
    target.addEventListener('x', second)
  })
  target.addEventListener('x', second)
  target.addEventListener('x', say('third'))
  target.dispatchEvent(ping())
})
run('stopped before', (target, say) => {
  const event = ping()
  target.addEventListener('x', say('heard'))
  event.stopPropagation()
  target.dispatchEvent(event)
  say(event.cancelBubble)()
  target.dispatchEvent(event)
})
run('stopped at once, then again', (target, say) => {
  const event = ping()
  target.addEventListener('x', () => event.stopImmediatePropagation(), { once: true })
  target.addEventListener('x', say('heard'))
  target.dispatchEvent(event)
  target.dispatchEvent(event)
})
run('again inside', (target, say, log) => {
  target.addEventListener('x', (event) => {
    try {
      target.dispatchEvent(event)
    } catch (error) {
      log.push(error.name, error.code)
    }
  })
  target.dispatchEvent(ping())
})
run('passive', (target, say, log) => {
  target.addEventListener('x', (event) => event.preventDefault(), { passive: true })
  log.push(target.dispatchEvent(ping()))
})
run('returnValue', (target, say, log) => {
  const event = ping()
  event.returnValue = false
  log.push(event.defaultPrevented)
})
run('afterwards', (target, say, log) => {
  const event = ping()
  target.addEventListener('x', () => log.push(event.eventPhase, event.composedPath().length))
  target.dispatchEvent(event)
  log.push(event.target === target, event.currentTarget, event.eventPhase, event.composedPath().length)
})
run('initEvent', (target, say, log) => {
  const event = ping()
  target.dispatchEvent(event)
  event.preventDefault()
  event.initEvent('y', true, true)
  log.push(event.type, event.bubbles, event.defaultPrevented, event.target === null)
})
run('handler object', (target, say, log) => {
  const { signal } = new AbortController()
  signal.onabort = {}
  log.push(typeof signal.onabort, signal.onabort === null)
  signal.onabort = 5
  log.push(signal.onabort === null)
})
run('handler returns false', (target, say, log) => {
  const { signal } = new AbortController()
  signal.onabort = () => false
  log.push(signal.dispatchEvent(new Event('abort', { cancelable: true })))
})
run('handler cleared and set', (target, say) => {
  const controller = new AbortController()
  controller.signal.onabort = say('old')
  controller.signal.addEventListener('abort', say('listener'))
  controller.signal.onabort = null
  controller.signal.onabort = say('handler')
  controller.abort()
})
run('signal removes', (target, say) => {
  const controller = new AbortController()
  controller.signal.addEventListener('abort', () => target.dispatchEvent(ping()))
  target.addEventListener('x', say('heard'), { signal: controller.signal })
  controller.abort()
})
run('overridden getters', (target, say, log) => {
  class Odd extends Event {
    get cancelable() {
      return false
    }
  }
  const event = new Odd('x', { cancelable: true })
  event.preventDefault()
  log.push(event.defaultPrevented)
})
