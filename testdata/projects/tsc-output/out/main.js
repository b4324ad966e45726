import { Queue } from './queue.js';
const jobs = [{ name: 'a' }, { name: 'long' }];
const queue = new Queue(2);
for (const job of jobs) {
    await queue.run(job);
}
//# sourceMappingURL=main.js.map