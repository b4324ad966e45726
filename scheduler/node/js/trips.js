// An operation is a generator that yields each trip it makes to the thread pool, and receives the trip's result.
// The same generator serves the synchronous, callback and promise forms of an API.

// `cost` is how many milliseconds the work takes, when that is more than a system call does.
// It is negative for a result that needs no thread.
const trip = (name, work, cost = 0) => ({ name, work, cost })

// Gives the generator method that passes the work's outcome on, and that outcome.
function attempt(work) {
  try {
    return ['next', work()]
  } catch (error) {
    return ['throw', error]
  }
}

function runNow(operation, first = operation.next()) {
  for (let step = first; ;) {
    if (step.done) return step.value
    host.spend(step.value.cost)
    const [resume, outcome] = attempt(step.value.work)
    step = operation[resume](outcome)
  }
}

// One trip that makes all of an operation's calls. Its thread can be held up after the first.
function tripOfSteps(name, operation) {
  let resume, outcome
  return {
    ...trip(name, () => runNow(operation, resume && operation[resume](outcome))),
    firstStep: () => void ([resume, outcome] = attempt(operation.next().value.work)),
  }
}

// Bad arguments throw at once, before the first trip. `subject` is the function that the panes name the work after.
function runOnPool(api, operation, subject, resolve, reject) {
  function proceed(step, continues) {
    if (step.done) return resolve(step.value)
    const { name, work, cost, firstStep } = step.value
    let outcome
    host.poolJob(
      api,
      name,
      cost,
      subject,
      () => {
        outcome = attempt(work)
      },
      () => {
        const [how, next] = attempt(() => operation[outcome[0]](outcome[1]))
        if (how === 'throw') reject(next)
        else if (api !== require('version').callsBackAgain) proceed(next, true)
        else {
          const [ended, thrown] = attempt(() => proceed(next, true))
          if (ended === 'throw') Promise.reject(thrown).catch(reject)
        }
      },
      continues,
      firstStep,
    )
  }
  const first = operation.next()
  if (first.done) host.nextTick(proceed, first)
  else proceed(first)
}

// These three turn a generator function into one form of an API.
const named = (api, fn) => Object.defineProperty(fn, 'name', { value: api.slice(api.lastIndexOf('.') + 1) })

const syncForm = (api, operation) => named(api, (...args) => runNow(operation.apply({ form: 'sync' }, args)))

// `results` spreads an operation's value over the callback's arguments.
// An operation sets `this.endsByTick` to have the callback called from a tick after its last trip.
const callbackForm = (api, operation, results = (value) => (value === undefined ? [] : [value])) =>
  named(api, (...args) => {
    while (args.length > 0 && args.at(-1) === undefined) args.pop()
    if (typeof args.at(-1) !== 'function') {
      throw require('errors').badType('cb', 'of type function', args.length > 1 ? args.at(-1) : undefined)
    }
    const callback = args.pop()
    const call = { form: 'callback', callback, endsByTick: false }
    const end = (...outcome) => (call.endsByTick ? host.carryOnByTick(callback, ...outcome) : callback(...outcome))
    runOnPool(api, operation.apply(call, args), callback, (value) => end(null, ...results(value)), end)
  })

const promiseForm = (api, operation) =>
  named(
    api,
    (...args) =>
      new Promise((resolve, reject) =>
        runOnPool(api, operation.apply({ form: 'promise' }, args), null, resolve, reject),
      ),
  )

module.exports = { callbackForm, promiseForm, runNow, syncForm, trip, tripOfSteps }
