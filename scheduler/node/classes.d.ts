// The instances of the classes that are plain functions, so that a program can extend them with `Parent.call(this)`.
// Their methods come from the files that define them. Only fields, and methods that return `this`, are listed here.

/** A constructor that may also be called. */
interface Callable<Instance> {
  new (...args: any[]): Instance
  (...args: any[]): any
  prototype: Instance
}

type Listener = (...args: any[]) => unknown

type EmitterMethods = import('events').Methods
interface Emitter extends EmitterMethods {
  on(type: string | symbol, listener: Listener): this
  once(type: string | symbol, listener: Listener): this
  off(type: string | symbol, listener: Listener): this
  removeListener(type: string | symbol, listener: Listener): this
  removeAllListeners(...only: unknown[]): this
}

interface AnyStream extends Emitter {
  pipe(destination: any, options?: { end?: boolean }): any
}

type Lifecycle = typeof import('stream/base').lifecycle
interface Destroyable extends AnyStream, Lifecycle {
  destroy(error?: unknown, callback?: Listener): this
}

type ReadMembers = Omit<import('stream/readable').Members, keyof Destroyable | '_read'>
interface ReadableStream extends Destroyable, ReadMembers {
  _readableState: import('stream/read-side')
  _read(size?: number): void
}

type WriteMembers = Omit<import('stream/writable').Members, 'destroy'>
interface WritableStream extends Destroyable, WriteMembers {
  _writableState: import('stream/write-side')
}

interface DuplexStream extends ReadableStream, WritableStream {}

interface TransformStream extends DuplexStream {
  _transform(chunk: any, encoding: string, callback: Listener): void
  /** Only on Node 10. */
  _transformState: {
    wanted: boolean
    busy: boolean
    waiting: { chunk: any; encoding: string; callback: Listener } | null
  }
}

interface FileStream {
  fd: number | null
  /** Where the next transfer starts, if the program gave a start. */
  pos?: number
  autoClose: boolean
}
interface FileReadStream extends ReadableStream, FileStream {
  end: number
  bytesRead: number
}
interface FileWriteStream extends WritableStream, FileStream {
  bytesWritten: number
}

type SocketMembers = Omit<import('net/socket').Members, keyof DuplexStream | 'connect'>
interface NetSocket extends DuplexStream, SocketMembers {
  connect(...args: unknown[]): this
  connecting: boolean
  allowHalfOpen: boolean
  timeout?: number
  _bytesDispatched: number
  server?: NetServer
  _handle: InstanceType<typeof import('net/loopback').Connection> | null
}

type ServerMembers = import('net/server').Members
interface NetServer extends Emitter, ServerMembers {
  _handle: InstanceType<typeof import('net/loopback').Listener> | null
}
interface HTTPServer extends NetServer {
  closeIdleConnections(): void
}

type BufferMembers = Omit<import('buffer').Members, keyof Uint8Array>
interface NodeBuffer extends Uint8Array<ArrayBuffer>, BufferMembers {
  toString(encoding?: string, start?: number, end?: number): string
  subarray(start?: number, end?: number): this
  fill(value: unknown, ...rest: unknown[]): this
  indexOf(value: unknown, offset?: number, encoding?: string): number
}
