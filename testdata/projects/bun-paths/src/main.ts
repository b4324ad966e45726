import { retry } from '@/jobs'
import { Level } from '@/config'
setTimeout(() => console.log('timer'))
console.log(await retry(async (n) => (n < 2 ? Promise.reject(n) : Level[1])))
