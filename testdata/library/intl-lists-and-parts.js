// Lists, plurals, graphemes and the parts of a date, in English.
console.log(new Intl.ListFormat('en').format(['a', 'b', 'c']), new Intl.ListFormat('en-US', { type: 'disjunction' }).format(['a', 'b']))
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' })
console.log([1, 2, 3, 4, 11, 22].map((n) => ordinals.select(n)).join(), new Intl.PluralRules('en').select(1))
console.log(Array.from(new Intl.Segmenter().segment('ae\u0301\r\n👩🏽‍💻🇫🇷🇩🇪한'), (it) => it.index).join())
const time = { hour: '2-digit', minute: '2-digit', second: '2-digit' }
for (const options of [{}, { timeZoneName: 'shortOffset' }, { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric', ...time, timeZoneName: 'short' }, { ...time, hourCycle: 'h23', fractionalSecondDigits: 2 }]) {
  const parts = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', ...options }).formatToParts(1e12)
  console.log(parts.map(({ type, value }) => `${type}:${value.replace(/\s/, ' ')}`).join('|'))
}
