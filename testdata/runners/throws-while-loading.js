const { test } = require('node:test')
const log = (...values) => console.log('>', ...values)

test('declared', () => log('runs'))
throw new Error('at load')
