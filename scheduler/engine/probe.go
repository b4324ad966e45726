package engine

import (
	"sync/atomic"

	"modernc.org/libc"
	qjs "modernc.org/libquickjs"

	"github.com/evtui/evtui/scheduler/engine/layout"
	"github.com/evtui/evtui/scheduler/source"
)

// probes holds the two objects that the global behind `__evtui[site]` switches between. Reading an
// element of the first calls the host, which is cheaper than a call. The second is an array of
// undefined, which the interpreter reads almost for free.
type probes struct {
	heard, muted Value
	isMuted      bool
	global       *rawValue
	hot          hotCode
}

func (vm *VM) installProbes() {
	p := &vm.probes
	p.heard = vm.own(qjs.XJS_NewObjectProtoClass(vm.tls, vm.ctx, Null().raw(), classProbe)).Keep()
	p.muted = vm.Array().Keep()
	p.muted.SetPrototype(p.heard) // so a site beyond its end is still heard
	vm.Global().define(vm.atom(source.ProbeName), p.heard, qjs.MJS_PROP_WRITABLE)
	vm.Global().define(vm.atom(source.SkipName), p.heard, 0)
	_, slot := vm.Global().slot(vm.atom(source.ProbeName))
	p.global = at[rawValue](at[qjs.TJSVarRef](addressOf(*slot)).Fpvalue)
}

// MuteProbes stops the Probe hook for every site below count.
func (vm *VM) MuteProbes(count int) {
	p := &vm.probes
	if array := payload[layout.Elements](p.muted); int(array.Count) < count {
		array.Values = qjs.Xjs_realloc(vm.tls, vm.ctx, array.Values, qjs.Tsize_t(uintptr(count)*valueSize))
		array.Size, array.Count = uint32(count), uint32(count)
		for i := range count {
			view[rawValue](array.Values, count)[i] = Undefined.raw()
		}
	}
	p.isMuted = true
	vm.switchProbes()
}

// HearProbes undoes MuteProbes.
func (vm *VM) HearProbes() {
	if p := &vm.probes; p.isMuted {
		p.isMuted = false
		vm.switchProbes()
	}
}

// switchProbes makes the probes call in whenever the host, the meter or the compiler is listening.
func (vm *VM) switchProbes() {
	p := &vm.probes
	next, old := p.heard, *p.global
	if p.isMuted && !vm.meter.sampling && p.hot.alert <= 0 {
		next = p.muted
	}
	*p.global = retain(next.raw())
	vm.release(old)
}

// ProbesMuted reports whether the Probe hook may have missed statements.
func (vm *VM) ProbesMuted() bool { return vm.probes.isMuted }

// Pulse changes with every branch and call. Any goroutine may read it while the VM is open and not frozen.
func (vm *VM) Pulse() int32 { return atomic.LoadInt32(&vm.context().Finterrupt_counter) }

func onProbe(_ *libc.TLS, ctx uintptr, _ rawValue, key qjs.TJSAtom, _ rawValue) rawValue {
	if key&integerAtom == 0 {
		return Undefined.raw()
	}
	vm, site := vmOf(ctx), int32(key&^integerAtom)
	if vm.probes.hot.alert > 0 {
		if result, ran := vm.offerProbe(site); ran {
			return result
		}
	}
	if vm.meter.sampling {
		vm.sampleStatement(site)
	}
	if p := &vm.probes; !p.isMuted || uint32(site) >= payload[layout.Elements](p.muted).Count {
		vm.hooks.Probe(site)
	}
	return Undefined.raw()
}

func onSkip(_ *libc.TLS, ctx uintptr, _, _ rawValue, count int32, args uintptr, _ int32) rawValue {
	vm := vmOf(ctx)
	call := Call{vm: vm, args: view[rawValue](args, int(count))}
	number := func(i int) float64 {
		if !call.Arg(i).IsNumber() {
			return 0
		}
		return call.Arg(i).Float()
	}
	if count == 1 {
		return Bool(vm.hooks.MaySkip(int32(number(0)))).raw()
	}
	vm.hooks.Skip(int32(number(0)), number(1))
	if call.Len() <= 2 {
		return Undefined.raw()
	}
	return Number(vm.addSeries(number(2), number(3), number(4), number(1))).raw()
}

// addSeries adds terms to a total one at a time, so that it rounds as the program's loop would.
func (vm *VM) addSeries(total, term, step, count float64) float64 {
	const betweenPolls = 1 << 20
	for ; count > 0; count -= betweenPolls {
		vm.hooks.Poll()
		for range int(min(count, betweenPolls)) {
			total += term
			term += step
		}
	}
	return total
}
