/*
title: A Worker has a loop of its own
chapter: Starving and batching
place: 8.6
runtimes: node
question: The order is changed right after it is posted. Does the Worker see
  tea or coffee?
lesson: Tea. A Worker is another thread, with its own stack, queues and loop.
  It shares no objects, so a message is copied as it is posted, and waits there
  until that loop is ready for it.
*/
const { Worker, isMainThread, parentPort } =
  require('worker_threads')
if (isMainThread) {
  const worker = new Worker(__filename)
  worker.on('message', (dish) => console.log(dish))
  const order = { dish: 'tea' }
  worker.postMessage(order)
  order.dish = 'coffee'
} else {
  parentPort.once('message', (order) => {
    parentPort.postMessage(order.dish)
  })
}
