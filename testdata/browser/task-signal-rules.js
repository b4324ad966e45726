// A task controller's priority cannot change inside its own change, and its abort is an AbortController's.
const controller = new TaskController()
controller.signal.onprioritychange = (event) => {
  try {
    controller.setPriority('user-blocking')
  } catch (error) {
    console.log(event.previousPriority, error.name)
  }
}
controller.setPriority('background')
AbortController.prototype.abort.call(controller, 'why')
console.log(controller.signal.aborted, controller.signal.reason)
