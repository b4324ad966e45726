// What record.go writes beside these files, as settings.js.
export const segmentSize: number
export const segmentsKept: number
export const exact: boolean
