// An ES module as a Worker: it can await, and its microtasks come before its ticks.
import { Worker, isMainThread, parentPort } from 'node:worker_threads'
import { once } from 'node:events'
if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url))
  worker.postMessage(20)
  console.log(await once(worker, 'message'))
  console.log(await once(worker, 'exit'))
} else {
  const order = []
  process.nextTick(() => order.push('tick'))
  Promise.resolve().then(() => order.push('promise'))
  const [n] = await once(parentPort, 'message')
  parentPort.postMessage([n + 1, order])
  setTimeout(() => {}, 50)
}
