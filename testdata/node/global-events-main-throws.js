// What the global object hears of an error from the main file.
for (const type of ['unhandledrejection', 'error', 'load']) {
  addEventListener(type, (event) => {
    console.log(type)
    event.preventDefault()
  })
}
setTimeout(() => console.log('timer'), 30)
throw new Error('main')
