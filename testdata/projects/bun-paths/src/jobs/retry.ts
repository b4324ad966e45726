import { retries } from 'config'
export async function retry<T>(job: (n: number) => Promise<T>): Promise<T> {
  for (let n = 0; ; n++) {
    try {
      return await job(n)
    } catch (error) {
      if (n === retries) throw error
      console.log('retry', n)
    }
  }
}
