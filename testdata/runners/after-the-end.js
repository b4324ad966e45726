const { test } = require('node:test')
const assert = require('node:assert')

test('leaves a timer', () => void setTimeout(() => assert.fail('late'), 5))
