// What Go adds to `host` for the test runners. A test or a time limit is a number, and -1 is none.

interface Host {
  /** Gives the test's number, and where it is written. */
  declareTest(fullName: string, parent: number, suite: boolean): [number, string]
  /** The states are those of model.TestState. */
  testReached(test: number, state: number): void
  testFailed(test: number, error: unknown, limit: number): void
  startTimeLimit(ms: number): number
  endTimeLimit(limit: number, settled: boolean): void
  /** Keeps the process alive for an unfinished test, or with none, lets it end. */
  waitForTests(test: number): void
}
