// The globals and the modules that Go makes, as far as the library uses them.

declare const process: Emitter & {
  pid: number
  env: Record<string, string | undefined>
  argv: string[]
  noDeprecation?: boolean
  throwDeprecation?: boolean
  cwd(): string
  exit(code?: number): never
  emitWarning(warning: string | Error, type?: string, code?: string): void
}

declare module 'process' {
  export = process
}

declare module 'timers' {
  interface Timer {
    ref(): this
    unref(): this
    refresh(): this
  }
  function setTimeout(callback: Function, delay?: number, ...args: unknown[]): Timer
  function setInterval(callback: Function, delay?: number, ...args: unknown[]): Timer
  function setImmediate(callback: Function, ...args: unknown[]): Timer
  function clearTimeout(timer?: Timer): void
  function clearInterval(timer?: Timer): void
  function clearImmediate(timer?: Timer): void
}

declare const MessagePort: typeof import('message-port').MessagePort
