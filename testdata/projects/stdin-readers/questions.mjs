import { createInterface } from 'node:readline/promises'
const lines = createInterface({ input: process.stdin, output: process.stdout })
console.log('hello', await lines.question('Name? '))
lines.close()
