package work

import "context"

// Later is a value that is worked out in the background, again whenever its key changes.
type Later[K comparable, V any] struct {
	key    K
	answer *Answer[V]
	older  V // the last value that was finished for an earlier key
}

// Answer is the value for one key.
type Answer[V any] struct {
	value  V
	done   chan struct{}
	cancel context.CancelFunc
}

// Ask starts the work, unless it has been started for this key.
func (l *Later[K, V]) Ask(ctx context.Context, pool *Pool, key K, compute func(context.Context) V) *Answer[V] {
	if l.answer != nil {
		if l.key == key {
			return l.answer
		}
		l.older, _ = l.Get()
		l.answer.cancel()
	}
	ctx, cancel := context.WithCancel(ctx)
	answer := &Answer[V]{done: make(chan struct{}), cancel: cancel}
	l.key, l.answer = key, answer
	pool.Do(func() Report {
		defer cancel()
		answer.value = compute(ctx)
		close(answer.done)
		return nil
	})
	return answer
}

// KeepOnly stops and forgets the work for any other key.
func (l *Later[K, V]) KeepOnly(key K) {
	if l.answer != nil && l.key != key {
		l.answer.cancel()
		*l = Later[K, V]{}
	}
}

// Get gives the value, or until it is ready, the one before it.
func (l *Later[K, V]) Get() (value V, fresh bool) {
	if l.answer != nil {
		select {
		case <-l.answer.done:
			return l.answer.value, true
		default:
		}
	}
	return l.older, false
}

// Wait is for jobs. It reports false if ctx is done first.
func (a *Answer[V]) Wait(ctx context.Context) (value V, done bool) {
	select {
	case <-a.done:
		return a.value, true
	case <-ctx.Done():
		return value, false
	}
}
