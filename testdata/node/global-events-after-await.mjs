// Deno's load event waits for a top-level await.
addEventListener('load', () => console.log('load'))
await new Promise((resolve) => setTimeout(resolve, 30))
setImmediate(() => console.log('immediate'))
Promise.resolve().then(() => console.log('job'))
console.log('end')
