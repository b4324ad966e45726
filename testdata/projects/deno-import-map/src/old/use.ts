export { default } from 'name'
