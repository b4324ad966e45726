// A rejection that no listener cancels ends Deno, with no error event and no unload.
for (const type of ['unhandledrejection', 'error', 'unload']) addEventListener(type, () => console.log(type))
setTimeout(() => Promise.reject(new Error('rejected')), 10)
