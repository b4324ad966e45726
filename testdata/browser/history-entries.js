const next = (type) => new Promise((go) => addEventListener(type, go, { once: true }))
const place = () => location.pathname + location.hash
onpopstate = (event) => console.log('popstate', JSON.stringify(event.state), place())
onhashchange = () => console.log('hashchange', place())
onload = () =>
  setTimeout(async () => {
    const state = { page: 1 }
    history.replaceState(state, '', '/one')
    const { length } = history
    history.pushState({ page: 2 }, '', '/two')
    history.pushState(null, '', '#part')
    console.log(history.length - length, history.state, place())
    history.back()
    console.log('still at', place())
    await next('hashchange')
    history.back()
    await next('popstate')
    console.log('a copy:', history.state !== state)
    for (const wrong of [() => history.pushState(null, '', 'http://elsewhere.invalid/'), () => history.pushState(() => {}, '')]) {
      try {
        wrong()
      } catch (error) {
        console.log(error.name)
      }
    }
    history.go(2)
  })
