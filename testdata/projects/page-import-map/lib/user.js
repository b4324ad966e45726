export { name } from './old.js'
