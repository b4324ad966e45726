// A bad path is refused at once, and a missing or faulty file fails the Worker.
const { Worker, isMainThread } = require('worker_threads')
if (isMainThread) {
  for (const file of ['job.js', 5, 'file:///job.js', new URL('http://a/b')]) {
    try {
      new Worker(file)
    } catch (error) {
      console.log(error.code, error.message)
    }
  }
  try {
    new Worker(__filename, { workerData: { f() {} } })
  } catch (error) {
    console.log(error.name)
  }
  new Worker('./missing.js').on('error', (error) => console.log(error.code)).on('exit', (code) => {
    console.log(code)
    new Worker('not valid ' + 'code', { eval: true }).on('error', (error) => console.log(error.name))
  })
} else {
  console.log('never')
}
