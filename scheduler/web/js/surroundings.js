// What a page knows of where it is shown.

class Navigator {}
require('interface').defineInterface(Navigator)

const navigator = Object.assign(new Navigator(), {
  userAgent: host.userAgent(),
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  product: 'Gecko',
  language: 'en-US',
  languages: ['en-US'],
  onLine: true,
  platform: 'Linux x86_64',
  hardwareConcurrency: 4,
})

// No custom element can be defined, as that stops the run.
class CustomElementRegistry {
  get() {}
}
require('interface').defineInterface(CustomElementRegistry)

module.exports = {
  Navigator,
  navigator,
  CustomElementRegistry,
  customElements: new CustomElementRegistry(),
  // For the console. It only labels stacks in the developer tools.
  createTask: () => ({ run: (/** @type {() => unknown} */ work) => work() }),
}
