// What the DOM says when it refuses a call.
function show(name, attempt) {
  try {
    attempt()
  } catch (error) {
    console.log(name, error.name, error.message)
  }
}
const div = () => document.createElement('div')
show('timer', () => setTimeout())
show('cancel frame', () => cancelAnimationFrame())
show('microtask', () => queueMicrotask(1))
show('frame', () => requestAnimationFrame({}))
show('append null', () => div().appendChild(null))
show('append object', () => div().appendChild({}))
show('before object', () => div().insertBefore(div(), {}))
show('remove stranger', () => div().removeChild(div()))
show('before stranger', () => div().insertBefore(div(), div()))
show('replace stranger', () => div().replaceChild(div(), div()))
show('cycle', () => document.body.appendChild(document.documentElement))
show('selector', () => document.querySelector('##'))
show('matches', () => div().matches('##'))
show('tag', () => document.createElement('a b'))
show('attribute', () => div().setAttribute('a b', 1))
show('empty token', () => div().classList.add(''))
show('spaced token', () => div().classList.add('a b'))
show('observer', () => new MutationObserver(1))
show('observe', () => new MutationObserver(() => {}).observe(div(), {}))
show('computed', () => getComputedStyle(null))
