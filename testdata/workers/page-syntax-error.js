// A script that cannot be parsed is an error event.
const busy = setInterval(() => {}, 5000), done = () => clearInterval(busy)
const worker = new Worker(URL.createObjectURL(new Blob(['not valid ' + 'code'])))
worker.onerror = (event) => (console.log(event.constructor.name, /SyntaxError/.test(event.message)), event.preventDefault(), done())
