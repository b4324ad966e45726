// A store entered by a function that was running before async_hooks was loaded lasts past its awaits.
async function main() {
  const store = new (require('async_hooks').AsyncLocalStorage)()
  store.enterWith(1)
  await null
  console.log(store.getStore())
  store.enterWith(2)
  await null
  console.log(store.getStore())
}
main()
