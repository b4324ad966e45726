// A FormData keeps its order, and survives being a body.
const form = new FormData()
form.append('a', 1)
form.append('b', new Blob(['é'], { type: 'text/x' }), 'n"b.txt')
form.append('a', 2)
console.log([...form.keys()], form.getAll('a'), form.get('c'), form.get('b').name)
form.set('a', 'ü')
new Response(form).formData().then(async (copy) => {
  console.log([...copy.keys()], copy.get('a'), copy.get('b').name, copy.get('b').type, await copy.get('b').text())
  console.log([...(await new Response(new URLSearchParams('x=1&y=2')).formData())])
  await new Response('text').formData().catch((error) => console.log(error.name))
})
