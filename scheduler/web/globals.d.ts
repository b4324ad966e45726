// The browser's globals, as far as the library uses them.

type Element = InstanceType<typeof import('element').Element>
type EventTarget = InstanceType<typeof import('event-target').EventTarget>

declare const document: InstanceType<typeof import('document').Document>
declare function reportError(error: unknown): void
declare const MessagePort: typeof import('messaging').MessagePort

// What mixIn adds to a class.
type ParentMembers = typeof import('node-mixins').ParentNode
type ChildMembers = typeof import('node-mixins').ChildNode
type TreeNode = import('node').AnyNode
interface ParentNodeInstance extends TreeNode, ParentMembers {}
interface ChildNodeInstance extends TreeNode, ChildMembers {}

// The shared files reach these only under manners that no browser has.
declare const process: { emitWarning(warning: Error): void }
declare module 'events' {
  const defaultMaxListeners: number
}
