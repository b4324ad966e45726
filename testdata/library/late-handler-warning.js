// The warning about a rejection that is handled late says which rejection it was.
process.on('unhandledRejection', () => {})
process.on('warning', (warning) => console.log(warning.name, warning.id, Object.keys(warning).join()))
const rejected = [Promise.reject(1), Promise.reject(2)]
setTimeout(() => rejected[1].catch(() => {}), 5)
