package engine

// MarkHandled makes a promise's rejection count as handled, at the cost of no microtask.
func (v Value) MarkHandled() {
	state, reason := v.PromiseState()
	if state == Rejected && v.promise().Fis_handled == 0 {
		v.vm.hooks.Rejection(v, reason, true)
	}
	v.promise().Fis_handled = 1
}
