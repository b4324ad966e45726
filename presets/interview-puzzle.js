/*
title: The interview puzzle
chapter: async and await
place: 5.2
runtimes: node, node10
question: Does "outer resumes" print before or after "then"?
lesson: Today it prints before: awaiting a settled promise takes one microtask,
  and it was queued first. On Node 10 it took three, which is why old answers
  to this puzzle differ.
*/
async function inner() {
  console.log('inner')
}
async function outer() {
  console.log('outer starts')
  await inner()
  console.log('outer resumes')
}
setTimeout(() => console.log('timer'), 0)
outer()
new Promise((resolve) => {
  console.log('executor')
  resolve()
}).then(() => console.log('then'))
console.log('script ends')
