const { defineInterface, domError } = require('interface')
const { defineEvent, defineHandler, dispatch } = require('event-target')
const { AbortController, AbortSignal, signalClass } = require('abort')
const { checkedPriority, followers } = require('scheduler')

const TaskPriorityChangeEvent = defineEvent('TaskPriorityChangeEvent', { previousPriority: undefined })
const priorityOf = new WeakMap()

class TaskSignal extends AbortSignal {
  get priority() {
    return priorityOf.get(this)
  }
  static any() {
    return host.notModelled('TaskSignal.any')
  }
}
defineInterface(TaskSignal, ['aborted', 'priority'])
defineHandler(TaskSignal.prototype, 'prioritychange')

class TaskController extends AbortController {
  static [signalClass] = TaskSignal
  #changing = false

  constructor(init) {
    super()
    priorityOf.set(this.signal, checkedPriority(init?.priority ?? 'user-visible'))
    followers.set(this.signal, new Set())
  }

  setPriority(priority) {
    const signal = this.signal
    const previousPriority = signal.priority
    if (this.#changing) throw domError('A prioritychange event is in progress.', 'NotAllowedError')
    if (checkedPriority(priority) === previousPriority) return
    priorityOf.set(signal, `${priority}`)
    for (const task of followers.get(signal)) host.setPriority(task, signal.priority)
    this.#changing = true
    dispatch(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }))
    this.#changing = false
  }
}
defineInterface(TaskController, ['signal'])

module.exports = { TaskController, TaskSignal, TaskPriorityChangeEvent }
