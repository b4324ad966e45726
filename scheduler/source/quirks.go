package source

// Quirks are the ways in which a JavaScript engine departs from today's V8, mostly in the microtasks
// that it spends. AddWorkarounds and the engine package carry them out.
type Quirks struct {
	// SlowAwait wraps the operand of every await in a new promise, as engines did before 2019.
	SlowAwait bool
	// QuickFinally settles the result of finally with no promise in between.
	QuickFinally bool
	// QuickThenables resumes an await straight from the promise that its thenable resolves with.
	QuickThenables bool

	// QuickEmptyReturn does not await the operand of a literal `return undefined` in an async generator.
	QuickEmptyReturn bool
	// QuickMissingThrow raises at once the error for a throw() that reaches a plain iterator with no such method.
	QuickMissingThrow bool
	// AwaitsAtEnd makes falling off the end of an async generator await, as returning a value does.
	AwaitsAtEnd bool
	// TailCalls leaves nothing to await the result of `return f()` in a strict async generator.
	TailCalls bool
	// AwaitsDelegatedValues awaits each value that a yield* passes on.
	AwaitsDelegatedValues bool
	// ThrowsIntoDelegate tells the delegate of a yield* through throw(), not next(), that the argument
	// of return() has rejected.
	ThrowsIntoDelegate bool
	// QuickDelegatedReturn does not await the argument of return() again if the delegate has no return().
	QuickDelegatedReturn bool

	// ContinueLeavesLoop takes a turn of for await that ends in continue for one that left the loop.
	ContinueLeavesLoop bool
	// LeavesIteratorsOpen lacks the rules of 2025 by which async code closes a plain iterator after a failure.
	LeavesIteratorsOpen bool

	// LacksUsing makes a using declaration a syntax error.
	LacksUsing bool
	// ChainsDisposals disposes of a scope's resources in a chain of thens, and awaits that once.
	// An AsyncDisposableStack then takes only what has Symbol.asyncDispose.
	ChainsDisposals bool
	// AssignsDecoratedFields assigns a field that has an experimental decorator, and does not define it.
	AssignsDecoratedFields bool

	// OneLabelContinues makes it a syntax error for continue to name any label of a loop but the last.
	OneLabelContinues bool
	// NullModuleThis makes `this` null at the top of a module.
	NullModuleThis bool
}

// The engines that have quirks.
var (
	Node10Quirks = Quirks{
		SlowAwait: true, AwaitsAtEnd: true, AwaitsDelegatedValues: true, ThrowsIntoDelegate: true,
		QuickDelegatedReturn: true, ContinueLeavesLoop: true, LeavesIteratorsOpen: true, LacksUsing: true,
	}
	JavaScriptCoreQuirks = Quirks{
		QuickFinally: true, TailCalls: true, AwaitsDelegatedValues: true, ThrowsIntoDelegate: true, NullModuleThis: true,
		QuickThenables: true, QuickEmptyReturn: true, QuickMissingThrow: true, OneLabelContinues: true,
		ChainsDisposals: true, AssignsDecoratedFields: true,
	}
)
