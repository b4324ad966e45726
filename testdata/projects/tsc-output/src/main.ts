import { Queue, type Job } from './queue.js'

type Jobs = Job[]

const jobs: Jobs = [{ name: 'a' }, { name: 'long' }]
const queue = new Queue(2)
for (const job of jobs) {
  await queue.run(job)
}
