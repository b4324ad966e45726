export const log = (text: string) => console.log(`[app] ${text}`)
