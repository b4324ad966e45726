// The fields of Manners in manners.go, which says what each means.
declare module 'manners' {
  const codesErrors: boolean
  const codesRecursion: boolean
  const hearsLateListeners: boolean
  const reportsRejectedListeners: boolean
  const skipsMuteListeners: boolean
  const warnsOfManyListeners: boolean
  const strictOptions: boolean
  const ignoresStopOutsideTrees: boolean
  const keepsStopOutsideTrees: boolean
  const initKeepsFlags: boolean
  const initKeepsTarget: boolean
  const plainHandlers: boolean
  const signalRemovesInTurn: boolean
  const sharesIsTrusted: boolean
  const codedSubjects: string[] | undefined
  const uncodedSubjects: string[] | undefined
  const keepsAnyHandler: boolean
  const looseEvents: boolean
  const nullIsNoQuery: boolean
  const checksPairType: boolean
  const looseBodies: boolean
  const needsDuplex: boolean
  const detachesBeforeChecking: boolean
  const cloneThrowsTypeErrors: boolean
  const uncloneable: string[]
  const abortMessage: string | undefined
  const usedBodyMessage: string | undefined
  const timeoutMessage: string | undefined
}

// The fields of StreamManners in streams.go.
declare module 'stream-manners' {
  const adopts: string[] | undefined
  const relays: string[] | undefined
  const doneComesFirst: boolean
  const endsReadsFirst: boolean
  const cancelsSlowly: boolean
  const releaseAborts: boolean
  const bytesNeverPullAgain: boolean
  const lateWrite: string
  const teeClosesInTick: boolean
  const teesSlowly: boolean
  const iteration: string
  const iteratesQueueAtOnce: boolean
  const transformStartLag: number
  const startsOutputFirst: boolean
  const transformsCannotCancel: boolean
  const resumesTransformsDirectly: boolean
  const refusesTransformsSlowly: boolean
  const textStepsAreAsync: boolean
  const decoderTerminates: boolean
  const pipe: {
    batches: boolean
    wakesAtOnce: boolean
    alwaysAwaitsRoom: boolean
    writesAtOnce: boolean
    countsHeldChunk: boolean
    chainsItsEnd: boolean
    awaitsRead: boolean
    waitsOnlyAfterWrites: boolean
    rechecksWrites: boolean
    readLag: number
    signalLag: number
  }
  const from: {
    isAbsent: boolean
    awaitsValues: boolean
    pullsAgainAtOnce: boolean
    leavesSyncOpen: boolean
    syncLag: number
    asyncLag: number
    asyncReturnLag: number
  }
  const body: {
    pace: string
    readsInTasks: boolean
    skipsOwnStream: boolean
    clonesByTee: boolean
    lag: number
    streamLag: number
  }
  const blob: { pace: string; streamsParts: boolean; lag: number; lagPerPart: number; convertLag: number }
}
