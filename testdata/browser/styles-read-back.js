// What an inline style reads as, once a script has set it.
const { style } = document.body
for (const [name, value] of Object.entries({ display: 'flex', color: 'Red', width: '10', height: '50%', top: 'auto' })) {
  style[name] = value
  console.log(name, style[name])
}
style.border = '1px solid #00f'
style.margin = '0 auto'
console.log(style.border, style.removeProperty('top'))
style.cssText = 'padding-top: 1px; padding-left: 2px; transform: translateX(5px); opacity: .5'
console.log(style.cssText, style.length, style.paddingRight, document.body.getAttribute('style'))
