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
  const detachesBeforeChecking: boolean
  const cloneThrowsTypeErrors: boolean
  const uncloneable: string[]
  const abortMessage: string | undefined
  const timeoutMessage: string | undefined
}
