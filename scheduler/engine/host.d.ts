// What Go gives the files in js/. See script in builtins.go.

/** Something to tell a person: the id of a message in internal/words, and then its arguments. */
type Fact = [id: `${string}.${string}`, ...args: (Fact | string | number)[]]

declare const host: {
  /** The iterator that for await would use, and its next method. */
  chainsDisposals(): boolean
  asyncIteratorOf(iterable: unknown): any
  collate(a: string, b: string, numeric: boolean, sensitivity: string): number
  /** Stops the run. A string is the name of an API. */
  unmodelled(what: Fact | string): never
}
