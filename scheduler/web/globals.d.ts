// The browser's globals, as far as the library uses them.

type Element = InstanceType<typeof import('element').Element>
type Address = InstanceType<typeof import('web-url').URL>
type EventTarget = InstanceType<typeof import('event-target').EventTarget>

declare const document: InstanceType<typeof import('document').Document>
declare const location: Address & { reload(): void }
declare function structuredClone<T>(value: T): T
declare function reportError(error: unknown): void
declare const MessagePort: typeof import('messaging').MessagePort

// What mixIn and defer add to a class.
type NodeMembers = typeof import('node-changes').Node
type ParentMembers = typeof import('node-mixins').ParentNode & typeof import('node-changes').Parent
type ChildMembers = typeof import('node-changes').Child
type ElementMembers = typeof import('element-members').OfAny
type HTMLMembers = typeof import('element-members').OfHTML
type DocumentMembers = typeof import('document-members').OfDocument
type TreeNode = import('node').AnyNode
interface ParentNodeInstance extends TreeNode, ParentMembers {}
interface ChildNodeInstance extends TreeNode, ChildMembers {}

// The shared files reach these only under manners that no browser has.
declare const process: { emitWarning(warning: Error): void }
declare module 'events' {
  const defaultMaxListeners: number
}
