const date = new Date(Date.UTC(2026, 0, 5, 0, 7, 9, 45))
const format = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 })
console.log(format instanceof Intl.NumberFormat, String(format), String(Intl), Object.keys(Intl).length, 'Segmenter' in Intl)
console.log([1234.56, 0.25].map(format.format).join(" "), format.resolvedOptions().maximumFractionDigits)
console.log([1234.56, null, 7].toLocaleString('en', { minimumFractionDigits: 1 }), 'Iß'.toLocaleUpperCase('de'))
console.log(date.toLocaleDateString('en', { timeZone: 'UTC', hour: 'numeric' }))
console.log(date.toLocaleTimeString('en', { timeZone: 'UTC', month: 'short', day: 'numeric' }))
console.log(date.toLocaleString('en', { timeZone: 'UTC', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 }))
for (const act of [
  () => (1).toLocaleString('en', { style: 'currency' }),
  () => (1).toLocaleString('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 }),
  () => new Intl.DateTimeFormat().format(NaN),
]) {
  try {
    act()
  } catch (error) {
    console.log(String(error))
  }
}
