using setup = { [Symbol.dispose]: () => console.log('set up') }
export const shared = { name: 'shared' }
console.log('loading')
