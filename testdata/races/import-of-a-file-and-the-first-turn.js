// Deno and Bun finish an import() at the start of a turn, and Node in microtasks.
require('fs').writeFileSync('late.mjs', 'console.log("body")')
setImmediate(() => console.log('immediate'))
import('./late.mjs').then(() => console.log('imported'))
Promise.resolve().then(() => console.log('promise'))
