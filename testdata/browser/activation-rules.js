// Which clicks have a default action, and what the listeners can still change about it.
function run(name, markup, act = (element) => element.click()) {
  const box = document.body.appendChild(document.createElement('div'))
  const log = []
  box.innerHTML = markup
  for (const type of ['click', 'input', 'change', 'submit', 'reset', 'invalid']) {
    box.addEventListener(type, (event) => {
      log.push(`${type}:${event.target.localName}`)
      if (type === 'submit') event.preventDefault()
    }, true)
  }
  act(box.querySelector('#it'), log, box)
  console.log(name, log.join(' '))
  box.remove()
}
const after = (change) => (element) => {
  element.onclick = () => void change(element)
  element.click()
}
const send = (init) => (element) => element.dispatchEvent(new MouseEvent('click', init))
run('reset disabled in click', '<form><button id=it type=reset></button></form>', after((it) => (it.disabled = true)))
run('type changed in click', '<form><button id=it type=button></button></form>', after((it) => (it.type = 'reset')))
run('removed in click', '<form><button id=it></button></form>', after((it) => it.remove()))
run('checkbox disabled in click', '<input id=it type=checkbox>', after((it) => (it.disabled = true)))
run('checkbox set back in click', '<input id=it type=checkbox>', after((it) => (it.checked = false)))
run('upper-case type', '<form><input id=it type=SUBMIT></form>')
run('unknown type', '<form><button id=it type=odd></button></form>')
run('image', '<form><input id=it type=image></form>')
run('form attribute', '<form id=f></form><button id=it form=f></button>')
run('disabled fieldset', '<form><fieldset disabled><button id=it></button></fieldset></form>')
run('disabled div', '<div id=it></div>', (it) => ((it.disabled = true), it.click()))
run('inside disabled', '<form><button disabled><b id=it></b></button></form>')
run('child, not bubbling', '<form><button><b id=it></b></button></form>', send({}))
run('child, bubbling', '<form><button><b id=it></b></button></form>', send({ bubbles: true }))
run('sent to disabled', '<form><button id=it disabled></button></form>', send({}))
run('label', '<label id=it><input type=checkbox></label>')
run('label of a div', '<label id=it for=d></label><div id=d></div>')
run('required', '<form><input required><button id=it></button></form>')
run('novalidate', '<form novalidate><input required><button id=it></button></form>')
run('radio cancelled', '<input type=radio name=r checked><input id=it type=radio name=r>', (it, log, box) => {
  it.onclick = () => false
  it.click()
  log.push(box.firstChild.checked, it.checked)
})
run('radio again', '<input id=it type=radio checked>')
run('radios of two forms', '<form><input type=radio name=r checked></form><form><input id=it type=radio name=r></form>', (it, log, box) => {
  it.click()
  log.push(box.querySelector('input').checked)
})
run('indeterminate', '<input id=it type=checkbox>', (it, log) => {
  it.indeterminate = true
  it.click()
  log.push(it.indeterminate)
})
run('submit inside submit', '<form id=it></form>', (it) => {
  let left = 2
  it.onsubmit = () => void (left-- && it.requestSubmit())
  it.requestSubmit()
})
run('selectors', '<p><input id=it required><b></b></p>', (it, log, box) => {
  it.focus()
  log.push(it.matches(':focus'), box.matches(':focus-within'), box.querySelectorAll(':is(b, input)').length)
  log.push(box.querySelectorAll('p > :where(b)').length, it.matches(':hover'))
})
