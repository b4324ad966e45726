// A write that is refused names the property, however that was spelt, and only a constant is called one.
'use strict'
const t = (f) => { try { f(); console.log('ok') } catch (e) { console.log(e.name, e.message) } }
const a = Object.freeze([1, 2]), o = Object.freeze({ x: 1, 0: 2 }), c = 1, k = 'x'
let i = 3
t(() => { a[i & 1] = 2 })
t(() => { a[0] = 2 })
t(() => { a[i - 2]++ })
t(() => { o[k] = 2 })
t(() => { o[k + ''] = 2 })
t(() => { o.x = 2 })
t(() => { o.x += 2 })
t(() => { ;[o.x] = [2] })
t(() => { ;(i ? o : a).x = 2 })
t(() => { ;(() => o)().x = 2 })
t(() => { c = 2 })
t(() => { c++ })
t(() => { ;[c] = [2] })
t(() => { const x = 1; x = o.x = 2 })
t(() => { for (const x = 0; x < 1; x++); })
t(() => { for (c of [1]); })
t(() => { a.length = 0 })
t(() => { a.push(1) })
t(function f() { f = 1 })
