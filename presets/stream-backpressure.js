/*
title: A stream waits for its reader
chapter: Starving and batching
place: 8.5
runtimes: node
question: Is the write done before anyone reads?
lesson: No. A TransformStream holds a chunk back until its readable side is
  asked for one, so the write's promise settles only after the read.
*/
const upper = new TransformStream({
  transform(word, controller) {
    console.log('transform', word)
    controller.enqueue(word.toUpperCase())
  },
})

const writer = upper.writable.getWriter()
writer.write('plum').then(() => console.log('written'))

setTimeout(async () => {
  console.log('reading')
  const { value } = await upper.readable.getReader().read()
  console.log('read', value)
}, 10)
