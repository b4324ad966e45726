// When a script element that another script handles starts to run.
const { body } = document
const make = (properties) => Object.assign(document.createElement('script'), properties)
const say = (text) => `console.log('${text}')`
console.log('async by default', make().async, make({ async: false }).async, document.currentScript.async)
body.appendChild(make()).text = say('text set later')
body.appendChild(make()).append(say('child added later'))
const typed = body.appendChild(make({ type: 'text/plain', text: say('retyped') }))
typed.type = ''
body.append(document.createElement('p'))
console.log('not yet')
typed.append(';')
const once = body.appendChild(make({ text: say('once') }))
body.append(once, once.cloneNode(true))
body.append(make({ text: say('clone of a new one') }).cloneNode(true))
const box = document.createElement('div')
box.innerHTML = `<script>${say('from markup')}<\/script>`
body.append(box, box.cloneNode(true))
const [first, second] = [make({ text: say('first') + ';second.remove()' }), make({ text: say('removed') })]
body.append(first, second)
const [late, early] = [make({ text: say('made first') }), make({ text: say('made second') })]
body.append(early, late)
body.append(make({ noModule: true, text: say('nomodule') }), make({ type: ' ', text: say('blank type') }))
for (const language of ['JavaScript1.2', 'vbscript']) {
  const script = make({ text: say(language) })
  script.setAttribute('language', language)
  body.append(script)
}
body.append(make({ src: '', text: say('empty src'), onerror: () => console.log('empty src fails') }))
setTimeout(() => (body.appendChild(make()).src = `data:text/javascript,${say('src set later')}`), 100)
