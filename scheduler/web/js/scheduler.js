const { defineInterface } = require('interface')

const priorities = ['user-blocking', 'user-visible', 'background']

function checkedPriority(priority) {
  if (priorities.includes(`${priority}`)) return `${priority}`
  throw new TypeError(`The provided value '${priority}' is not a valid enum value of type TaskPriority.`)
}

// For each TaskSignal, the queued tasks that follow its priority.
const followers = new WeakMap()

// Queues `work` under a scheduling state: a signal, and a priority unless that follows the signal's.
function schedule(state, callback, delay, work) {
  return new Promise((resolve, reject) => {
    const { signal } = state
    signal?.throwIfAborted()
    const following = state.priority === undefined ? followers.get(signal) : undefined
    const run = () => {
      following?.delete(task)
      return work(resolve, reject)
    }
    const task = host.postTask(run, callback, state.priority ?? signal?.priority ?? 'user-visible', delay, state)
    following?.add(task)
    if (signal) {
      require('abort').whenAborted(signal, () => {
        host.cancelTask(task)
        reject(signal.reason)
      })
    }
  })
}

class Scheduler {
  postTask(callback, options) {
    try {
      require('webidl').expectFunction(callback, 'postTask', 'Scheduler')
      const state = {
        signal: options?.signal,
        priority: options?.priority === undefined ? undefined : checkedPriority(options.priority),
      }
      return schedule(state, callback, options?.delay, (resolve, reject) => {
        let settle
        // The callback's microtasks run before its promise settles.
        host.invoke(() => {
          try {
            settle = resolve.bind(null, callback())
          } catch (error) {
            settle = reject.bind(null, error)
          }
        })
        settle()
      })
    } catch (error) {
      return Promise.reject(error)
    }
  }

  yield() {
    const state = host.schedulingState()
    return schedule(state === 'idle' ? { priority: 'background' } : (state ?? {}), undefined, 0, (resolve) => resolve())
  }
}
defineInterface(Scheduler)

module.exports = { Scheduler, scheduler: new Scheduler(), checkedPriority, followers }
