// What Go adds to `host` on Node, Deno and Bun.

type SocketID = Opaque<'socket'>
type AsyncContext = Opaque<'context'>

interface Host {
  /** Deno's or Bun's own version. */
  readonly runtimeVersion: string
  readonly runtimeName: string
  readonly processFacts: { version: string; main: string; cwd: string; args: string[]; variables: string[] }

  nextTick<Args extends unknown[]>(callback: (...args: Args) => unknown, ...args: Args): void
  /** A tick that is shown as the next stage of the running callback. */
  carryOnByTick(callback: Listener, ...args: unknown[]): void
  /** Charges a system call, and this many milliseconds more. */
  spend(ms: number): void
  /** One trip to the thread pool. A negative cost is a result that needs no thread. */
  poolJob(
    api: string,
    stage: string,
    cost: number,
    subject: Function | null,
    work: () => void,
    callback: () => void,
    continues?: boolean,
    firstStep?: () => void,
  ): void

  /** The numbers in an object of the real runtime. */
  constantsOf(title: string): Record<string, number>
  /** A failure is answered with a string. */
  compileWasm(
    bytes: Bytes,
  ): string | ((findImport: (from: string, name: string) => Function) => [string, string, any][])
  builtinModule(specifier: string): any
  /** In milliseconds since the loop's first turn. */
  loopUsage(): { idle: number; running: number }
  deliverSignal(name: string, listener: Function, emit: () => void): void
  dieOfSignal(name: string, number: number): never

  writeOutput(fd: number, data: string | Bytes): void
  printWarning(text: string): void
  openPipe(fd: number): void
  activeResources(): string[]
  /** The catcher answers whether it took the error. */
  catchUncaught(catcher: ((error: unknown) => unknown) | null | undefined): void
  emitterLoaded(): void
  /** Has the report of an 'error' event with no listener say where it was emitted. */
  noteUnheard<T>(error: T): T
  listenerAdded(listener: Function): void
  /** The rest of the line from where the running call starts. */
  statementText(): string

  /** A failure is answered with its code, which is the only string that it gives. */
  fileCall(syscall: string, ...args: unknown[]): any
  digest(name: string, key: Bytes | undefined, parts: Bytes[]): ArrayBuffer
  deriveKey(api: string, cost: number, size: number, ...inputs: (Bytes | string | number)[]): ArrayBuffer
  cipherAES(mode: string, key: Bytes, iv: Bytes, decrypts: boolean): (...inputs: Bytes[]) => ArrayBuffer
  crc32(data: Bytes, start: number): number
  /** The function answers with new output, or with the name of a failure. */
  compress(name: string, level: number): (input: Bytes, flush: number) => ArrayBuffer | string

  carryContext(): void
  context(): AsyncContext
  /** For a function that cannot throw. */
  inContext(context: AsyncContext, run: () => void): void
  restoreContext(context: AsyncContext): void
  setInContext(key: number, value: unknown): void
  getFromContext(key: number, otherwise: unknown): any

  /** `idle` says why the loop would wait for ever on the socket. */
  openSocket(title: string, idle: Fact): SocketID
  adoptSocket(socket: SocketID): void
  holdSocket(socket: SocketID, keepsAlive: boolean): void
  /** With a URL, the event is a simulated response. */
  socketEvent(
    socket: SocketID,
    name: string,
    phase: 'poll' | 'pending',
    callback: () => void,
    url?: string,
    owner?: object,
  ): void
  /** Puts off the rest of a socket's callback until ticks and microtasks have run, and answers whether it could. */
  afterDrain(name: string, rest: () => void): boolean
  closeSocket(socket: SocketID, onClose?: () => void, owner?: object): void
  simulatedBody(url: string): string

  receivePort(port: PortID): void
  stopPort(port: PortID): void
  refPort(port: PortID, referenced: boolean): void
  closePortLater(port: PortID): void
  /** Drops the oldest message's task, if there is one. */
  takeFromPort(port: PortID, collects?: boolean): boolean
}

/** A Worker, for the thread that started it. */
interface WorkerThread {
  id: number
  link: LinkID
  /** Names the port that has its messages. */
  adopt(port: PortID): void
  expectOnline(): void
  hold(keepsAlive: boolean): void
  terminate(): void
}

interface Host {
  /** Only where Workers are modelled. The last two members are only in one. */
  threads?: {
    id: number
    spawn(object: object, script: object, start: unknown[], events: Record<string, Function>): WorkerThread
    link: LinkID
    startedWith(): unknown[]
  }
}
