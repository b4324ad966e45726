// The globals that every runtime has, as far as the library uses them.

declare const URL: typeof import('web-url').URL
declare const TextEncoder: typeof import('encoding').TextEncoder
declare const TextDecoder: typeof import('encoding').TextDecoder
declare function queueMicrotask(callback: () => void): void

type AbortSignal = InstanceType<typeof import('abort').AbortSignal>

/** A base class, with members that its subclass gets at run time. */
type With<Base, Members> = Base & (new (...args: any[]) => Members) & { prototype: Members }

interface Object {
  __defineGetter__(name: string, get: () => unknown): void
}
