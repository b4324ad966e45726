// Every way to change the hash fires popstate and, from a task, hashchange.
const hashOf = (url) => new URL(url).hash
onpopstate = (event) => console.log('popstate', event.constructor.name, String(event.state), location.hash)
onhashchange = (event) => console.log('hashchange', hashOf(event.oldURL), hashOf(event.newURL))
document.body.innerHTML = '<a href="#link">go</a>'
const steps = {
  hash: () => (location.hash = 'a'),
  same: () => (location.hash = 'a'),
  href: () => (location.href = '#b'),
  assign: () => location.assign('#c'),
  replace: () => location.replace('#d'),
  location: () => (window.location = '#e'),
  link: () => document.querySelector('a').click(),
  'same link': () => document.querySelector('a').click(),
}
Object.entries(steps).forEach(([name, step], i) =>
  setTimeout(() => {
    step()
    console.log('after', name, location.hash)
  }, 60 * (i + 1)),
)
