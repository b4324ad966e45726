import { greet } from 'greet'
console.log(greet('new.js'))
export const name = 'new'
