// The globals that every runtime has, as far as the library uses them.

declare const URL: typeof import('web-url').URL
declare const TextEncoder: typeof import('encoding').TextEncoder
declare const TextDecoder: typeof import('encoding').TextDecoder
declare function queueMicrotask(callback: () => void): void

type AbortSignal = InstanceType<typeof import('abort').AbortSignal>
