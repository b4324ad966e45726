export class Queue {
    limit;
    constructor(limit) {
        this.limit = limit;
    }
    async run(job) {
        const { name } = job;
        await null;
        if (name.length > this.limit)
            throw new RangeError(name);
        console.log('ran', name);
    }
}
//# sourceMappingURL=queue.js.map