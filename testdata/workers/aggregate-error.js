// An AggregateError brings its errors along.
const { Worker } = require('worker_threads')
new Worker('Promise.any([Promise.reject(1), Promise.reject(2)])', { eval: true }).on('error', (error) => {
  console.log(error.name, error.errors, Object.keys(error))
})
