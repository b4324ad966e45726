export interface Job {
  name: string
}

export class Queue {
  constructor(private readonly limit: number) {}

  async run(job: Job): Promise<void> {
    const { name } = job
    await null
    if (name.length > this.limit) throw new RangeError(name)
    console.log('ran', name)
  }
}
