// What Go gives every embedded file, on every runtime. See AddLibrary in ../loop/library.go.

/** Something to tell a person: the id of a message in internal/words, and then its arguments. */
type Fact = [id: `${string}.${string}`, ...args: (Fact | string | number)[]]

/** A Go value, which JavaScript can only hand back. */
type Opaque<Name extends string> = { readonly opaque: Name }

type Bytes = ArrayBufferLike | ArrayBufferView

type URLParts = Record<
  | 'href'
  | 'origin'
  | 'protocol'
  | 'username'
  | 'password'
  | 'host'
  | 'hostname'
  | 'port'
  | 'pathname'
  | 'search'
  | 'hash',
  string
>

interface Reply {
  body?: string | Uint8Array | InstanceType<typeof import('web-streams/readable').ReadableStream> | null
  headers?: [string, string][] | Record<string, string>
  status?: number
  statusText?: string
  /** For readBody. A body that the program made has none. */
  arrived?: unknown
  failure?: unknown
}

type PortID = Opaque<'port'>

interface Host {
  /** Stops the run. A string is the name of an API. */
  notModelled(what: Fact | string): never
  hint(hint: Fact): void
  /** Makes the members that the real object has, and this one lacks, stop the run. */
  matchReal<T extends object>(title: string, object: T): T

  inspect(value: unknown, options?: object): string
  format(options: object | undefined, ...values: unknown[]): string
  setInspectDefaults(options: object): void
  /** The engine's own class of a value, such as 'Map' or 'Proxy'. */
  kindOf(value: unknown): string
  /** Copies an ordinary object in one go, private fields too. It must have had no property deleted or redefined. */
  copy<T extends object>(object: T): T
  /** The last index of an object, or unless `key` is empty of an item that holds it there; -1 if there is none. */
  lastPlace(list: unknown[], object: object, key: string): number

  encode(text: string, encoding: string): ArrayBuffer
  decode(bytes: Bytes, encoding: string): string
  isUTF8(bytes: Bytes): boolean
  compareBytes(a: Bytes, b: Bytes): number
  detach(buffer: ArrayBuffer): void
  fillRandom<T extends Bytes>(bytes: T): T

  /** Keeps a promise's rejection from being reported. */
  markHandled(promise: Promise<unknown>): void

  parseURL(input: string, base?: string): URLParts | null
  editURL(href: string, part: keyof URLParts, value: string): URLParts

  openPort(emitClose?: () => void): PortID
  postToPort(port: PortID, dispatch: () => void, target: object, sent?: SentID): void
  startPort(port: PortID): void
  closePort(port: PortID, target: object): void

  // For `why`, in a recorded run.
  noteListener(target: object, type: string | symbol, listener: unknown): void
  noteRemoval(target: object, type: string | symbol, listener: unknown): void
  noteEvent(target: object, type: string | symbol, isHeard: boolean): void

  /** As performance.now. */
  now(): number
  /** Reports what a listener threw. */
  reportError(error: unknown): void
  signalTimeout(abort: () => void, delay: number): void
  /** Gives a function that cancels the request. */
  request(api: string, url: string, receive: (reply: Reply) => void, request?: object): () => void
  readBody(api: string, arrived: unknown, finish: () => void): void

  // Only some runtimes have these.
  origin?(): string
  subtleCrypto?(): object
  eventsLoaded?(): void
  dressError?<T extends Error>(error: T): T
}

declare const host: Host

// The checker itself types `require`, `module` and `exports`, from the files that they name.

interface Error {
  code?: string | number
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void
  stackTraceLimit: number
}

type LinkID = Opaque<'link'>
type SentID = Opaque<'sent'>
/** Takes a flattened message from another thread, or nothing when the other end closes. */
type Receiver = (items?: any[], sent?: SentID) => void

// Once there is a second thread. See links.go.
interface Host {
  openLinks(): [LinkID, LinkID]
  attachLink(link: LinkID, receive: Receiver, hearsClose?: boolean): void
  detachLink(link: LinkID, unread: unknown[][]): void
  sendOverLink(link: LinkID, items: unknown[], data: unknown): void
  closeLink(link: LinkID): void
  /** Unless the value differs, gives a function that ends the watch and says whether that was still on. */
  watchCell(array: ArrayBufferView, index: number, value: unknown, notified: () => void): (() => boolean) | undefined
}
