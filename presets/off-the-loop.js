/*
title: Move blocking work off the loop
chapter: Starving and batching
place: 8.7
runtimes: node
question: The same 400 ms of work is done twice, each time just after a 100 ms
  timer is set. Which timer has to wait for it?
lesson: Only the first. Work on the main thread holds up all of its callbacks.
  In a Worker it holds up only that Worker's loop, and the result comes back as
  a message.
*/
const { Worker, isMainThread, parentPort } =
  require('worker_threads')
function work(where) {
  const end = Date.now() + 400
  while (Date.now() < end);
  return `done ${where}`
}
if (isMainThread) {
  setTimeout(() => console.log('first timer'), 100)
  console.log(work('here'))
  setTimeout(() => console.log('second timer'), 100)
  new Worker(__filename).on('message', console.log)
} else {
  parentPort.postMessage(work('in a Worker'))
}
