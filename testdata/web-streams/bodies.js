// A number is how many microtasks had passed.
const uses = {
  text: () => new Response('12').text(),
  nothing: () => new Response().text(),
  binary: async () => new Uint8Array(await new Response(Uint8Array.of(255, 0)).arrayBuffer()).join(),
  blob: () => new Blob(['1', Uint8Array.of(50), new Blob(['3'])]).text(),
  slice: () => new File(['abcd'], 'a.txt').slice(1, -1).bytes(),
  chunk: async () => (await new Response('12').body.getReader().read()).value.join(),
  clone: () => new Response('12').clone().json(),
  handedOver: () => new Request(new Request('http://a.invalid', { method: 'POST', body: 'sent' })).text(),
}
async function main() {
  for (const [name, use] of Object.entries(uses)) {
    let passed = 0
    const count = () => void (++passed < 50 && Promise.resolve().then(count))
    Promise.resolve().then(count)
    const result = await use()
    console.log(name, `${result}`, typeof document === 'undefined' ? passed : passed === 50)
    await new Promise((go) => setTimeout(go))
  }
  const response = new Response('12')
  response.body.getReader()
  console.log(response.bodyUsed, await response.text().catch((error) => error.name), new Response().body)
}
main()
