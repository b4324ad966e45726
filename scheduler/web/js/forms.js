// Submitting a form.

const { Event, dispatch } = require('event-target')
const { SubmitEvent } = require('ui-events')

const submitting = new Set()
const otherConstraints =
  '[pattern], [min], [max], [step], [type=email], [type=url], [type=number], [type=radio][required]'

function isInvalid(control) {
  if (control.matches(':disabled, [readonly], button, [type=hidden], [type=submit]')) return false
  const isEmpty = control.type === 'checkbox' ? !control.checked : control.value === ''
  if (!isEmpty && control.matches(otherConstraints)) host.notModelled(['browser.unmodelled.validation'])
  return isEmpty && control.required
}

function validate(form) {
  const invalid = [...form.elements].filter(isInvalid)
  const unhandled = invalid.filter((control) => dispatch(control, new Event('invalid', { cancelable: true })))
  unhandled[0]?.focus()
  return invalid.length === 0
}

/**
 * @param {any} form
 * @param {Element | null} submitter
 */
function submit(form, submitter) {
  if (!form.isConnected || submitting.has(form)) return
  submitting.add(form)
  const allowed =
    (form.hasAttribute('novalidate') || submitter?.hasAttribute('formnovalidate') || validate(form)) &&
    dispatch(form, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }))
  submitting.delete(form)
  if (!allowed || !form.isConnected) return
  const method = submitter?.getAttribute('formmethod') ?? form.getAttribute('method')
  if (method?.toLowerCase() === 'dialog') form.closest('dialog')?.close(submitter?.getAttribute('value') ?? undefined)
  else host.leavePage(['browser.advice.form-leaves'])
}

module.exports = { submit }
