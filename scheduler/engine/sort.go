package engine

import "modernc.org/libc"

// sortArray stands in front of Array.prototype.sort. QuickJS never asks the comparator about an object and
// itself, as V8 does, and jQuery finds duplicates that way.
func sortArray(tls *libc.TLS, ctx uintptr, this rawValue, count int32, args uintptr) rawValue {
	vm := vmOf(ctx)
	if list := vm.borrow(this); count > 0 && list.IsArray() {
		return vm.answer(func() Value {
			if compare := vm.borrow(*at[rawValue](args)); compare.IsFunction() && repeatsAnObject(list) {
				return vm.Call(vm.script("sort").Get("sortBoxed"), list, compare)
			}
			return vm.own(vm.builtins.sort(tls, ctx, this, count, args))
		})
	}
	return vm.builtins.sort(tls, ctx, this, count, args)
}

// repeatsAnObject reports whether an array holds only objects, and one of them twice.
func repeatsAnObject(list Value) bool {
	if !list.Index(0).IsObject() {
		return false
	}
	seen, items := map[Value]bool{}, list.Items()
	for _, item := range items {
		if !item.IsObject() {
			return false
		}
		seen[item] = true
	}
	return len(seen) < len(items)
}
