// Which class each tag has. A class that has no code of its own is made from the real browser's names, when first needed.

const { defineInterface } = require('interface')
const { ELEMENT, tree, construct, idOf } = require('node')
const { attributeChanged, reflect } = require('element')
const { HTMLElement } = require('html-element')

// The properties that only mirror an attribute, by interface. Each is given with its value when the attribute is absent.
const mirrored = {
  Anchor: { target: '', rel: '', download: '' },
  Button: { value: '' },
  Canvas: { width: 300, height: 150 },
  Details: { open: false, name: '' },
  Dialog: { open: false },
  FieldSet: { disabled: false, name: '' },
  Form: { name: '', action: '', method: 'get', noValidate: false },
  IFrame: { src: '', name: '', width: '', height: '' },
  Image: { src: '', alt: '', crossOrigin: null },
  Input: {
    defaultValue: '',
    defaultChecked: false,
    min: '',
    max: '',
    step: '',
    pattern: '',
    accept: '',
    maxLength: -1,
  },
  Label: { htmlFor: '' },
  Link: { href: '', rel: '', type: '', media: '' },
  Meta: { name: '', content: '' },
  Option: { defaultSelected: false, disabled: false },
  Script: { src: '', type: '', defer: false, noModule: false, charset: '', crossOrigin: null, integrity: '' },
  Select: { multiple: false, size: 0 },
  Style: { type: '', media: '' },
  TableCell: { colSpan: 1, rowSpan: 1 },
  TextArea: { rows: 2, cols: 20, maxLength: -1 },
}
// The files of the classes that have code of their own.
const files = { Anchor: 'anchor', Details: 'dialog', Dialog: 'dialog', Image: 'image' }
for (const name of ['Body', 'Button']) files[name] = 'html-elements'
for (const name of ['Script', 'Style', 'Template']) files[name] = 'code-elements'
for (const name of ['Form', 'Input', 'Label', 'Option', 'Select', 'TextArea']) files[name] = 'fields'
const classes = new Map([['HTMLElement', HTMLElement]])
const classByTag = new Map()

/** @type {(name: string) => typeof HTMLElement} The name is such as HTMLDivElement. */
function classNamed(name) {
  if (classes.has(name)) return classes.get(name)
  const short = name.slice('HTML'.length, -'Element'.length)
  const Class = files[short]
    ? require(files[short]).classes[short]
    : class extends classNamed(host.parentOfInterface(name)) {}
  Object.defineProperty(Class, 'name', { value: name })
  defineInterface(Class)
  reflect(Class, mirrored[short] ?? {})
  classes.set(name, Class)
  return host.matchClass(Class)
}

function classOf(tag) {
  if (!classByTag.has(tag)) {
    classByTag.set(
      tag,
      classNamed(host.interfaceOfTag(tag) || (tag.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement')),
    )
  }
  return classByTag.get(tag)
}

/** @param {number} id */
function wrapElement(id) {
  const element = construct((tree.namespace(id) === 'svg' ? require('svg').classOf : classOf)(tree.data(id)), id)
  for (const name of tree.attributeNames(id)) {
    if (name.startsWith('on')) element[attributeChanged](name, tree.attribute(id, name))
  }
  return element
}

/** @param {string} tag In lower case. */
function createElement(tag) {
  const element = construct(classOf(tag), tree.create(ELEMENT, tag))
  if (tag === 'script') {
    tree.setState(idOf(element), 'unstarted', true)
    require('resources').forcedAsync.set(element, true)
  }
  return element
}

function Image(...size) {
  const image = createElement('img')
  size.slice(0, 2).forEach((length, i) => image.setAttribute(i === 0 ? 'width' : 'height', length))
  return image
}

module.exports = {
  classNamed,
  wrapElement,
  createElement,
  get Image() {
    return Object.assign(Image, { prototype: classOf('img').prototype })
  },
}
