// import() of a module that has run still takes a task.
const url = 'data:text/javascript,export default 1'
import(url).then(() => setTimeout(async () => {
  import(url).then(() => console.log('imported'))
  for (let i = 0; i < 20; i++) await 0
  console.log('microtasks over')
}, 50))
