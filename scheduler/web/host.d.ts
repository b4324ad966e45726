// What Go adds to `host` in a browser.

/** A node of the tree. 0 is none. */
type NodeID = number
type TaskLabel = Opaque<'label'>
type PostedTask = Opaque<'task'>

/** The document's tree. A question answers null for a missing attribute, or a selector that is not valid. */
interface Tree
  extends
    Record<'parent' | 'first' | 'last' | 'next' | 'previous' | 'content', (node: NodeID) => NodeID>,
    Record<'data' | 'text' | 'innerHTML' | 'outerHTML' | 'namespace', (node: NodeID) => string> {
  type(node: NodeID): number
  contains(ancestor: NodeID, node: NodeID): boolean
  sheets(): string[]
  byId(id: string): NodeID
  sheetValue(element: NodeID, property: string): string
  attribute(element: NodeID, name: string): string | null
  attributeNames(element: NodeID): string[]
  matches(element: NodeID, selector: string): boolean | null
  query(root: NodeID, selector: string, all: boolean): NodeID[] | null

  create(type: number, data: string): NodeID
  createSVG(tag: string): NodeID
  clone(node: NodeID, deep: boolean): NodeID
  parse(context: NodeID, markup: string): NodeID

  insert(parent: NodeID, node: NodeID, before: NodeID): void
  refill(parent: NodeID, text: string, isMarkup: boolean): void
  remove(node: NodeID): void
  setData(node: NodeID, data: string): void
  setAttribute(element: NodeID, name: string, value: string): void
  removeAttribute(element: NodeID, name: string): void
  editSheet(style: NodeID, text: string): void
  setChecked(input: NodeID, checked: boolean): void
  setState(element: NodeID, pseudoClass: string, on: boolean): void
}

interface Host {
  readonly alwaysCapturesFirst: boolean
  readonly blursOnRemoval: boolean
  readonly runsRemovedScripts: boolean
  readonly followsHashLinksLater: boolean
  readonly closesDialogsInFrame: boolean
  readonly finishesBeforeEnd: boolean
  readonly terseErrors: boolean
  readonly passiveTypes: string[]
  readonly windowPrototype: object
  userAgent(): string

  /** Calls a program's callback, reports what it throws, and runs microtasks if the stack is then empty. */
  invoke<Args extends unknown[]>(callback: (...args: Args) => unknown, ...args: Args): void
  /** Names the tasks that will call a callback. */
  label(api: string, callback: Function): TaskLabel
  queueMutationMicrotask(notify: () => void, label: TaskLabel): void

  tree(): Tree
  readyState(): string
  flushStyle(): void
  /** From now on, css-motion hears of changes of style. */
  watchStyle(): void
  hasMotion(): boolean
  /** Fires an event in the first frame after a delay. Gives a function that cancels that. */
  queueForFrame(type: string, delay: number, fire: () => void, target: object): () => void
  queueDialogClose(fire: () => void): void
  pageChanged(): void
  queueToggle(fire: () => void): void
  reportResizeLoop(dispatch: () => void): void
  observeLayout(): void
  runResizeObserver(deliver: () => void, label: TaskLabel): void
  queueIntersection(deliver: () => void, label: TaskLabel): void
  /** Notes a search with no result, to explain an error that follows. */
  foundNothing(search: Fact): void
  /** `code` is the text of an attribute's handler. */
  listenedForClick(code: string | undefined, target: NodeID): void
  listenedForLoad(code: string | undefined, type: string): void

  currentScript(): NodeID
  startScript(script: NodeID, inOrder: boolean): void
  compileHandler(code: string): Function
  loadImage(from: string, done: () => void): void
  readSiteFile(path: string): ArrayBuffer | null

  followLink(go: () => void): void
  runLinkCode(code: string): void
  traverseHistory(go: () => void): void
  hashChanged(fire: () => void): void
  leavePage(advice: Fact): void

  requestNow(url: string): Reply
  /** Gives a function that cancels the timeout. */
  requestTimeout(expire: () => void, delay: number): () => void
  nextPacket(receive: () => void): void

  postToWindow(deliver: () => void): void
  broadcast(deliver: () => void): void

  postTask(
    run: () => void,
    callback: Function | undefined,
    priority: string,
    delay: number,
    state: object,
    isContinuation?: boolean,
  ): PostedTask
  setPriority(task: PostedTask, priority: string): void
  cancelTask(task: PostedTask): void
  /** The state that the running task was posted with. */
  schedulingState(): any

  // These read the real browser's names.
  matchClass<T extends Function>(Class: T): T
  interfaceOfTag(tag: string): string
  parentOfInterface(name: string): string
  handlersOf(title: string): string[]
  isStyleProperty(name: string): boolean
}

/** Where a Worker's code is: in a blob, or at a URL. */
type ScriptPlace = { code: string } | { src: string }

/** One side of a Worker. */
interface WorkerSide {
  link: LinkID
  queue(dispatch: () => void, sent?: SentID): void
}

interface Host {
  /** onError is given nothing if the script cannot be had, and says whether no listener cancelled the event. */
  spawn(
    script: ScriptPlace,
    isModule: boolean,
    name: string,
    onError: (message?: string, line?: number, column?: number) => boolean,
  ): WorkerSide & { terminate(): void }
  // Only in a Worker.
  parent: WorkerSide
  isModuleWorker: boolean
  importScript(script: ScriptPlace): boolean
}
