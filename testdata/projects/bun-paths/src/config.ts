export enum Level { Low, High }
export const retries = 2
