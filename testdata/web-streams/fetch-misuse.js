// What a request or a response refuses, and how a method is spelt.
function attempt(name, action) {
  try {
    action()
    console.log(name, 'is accepted')
  } catch (error) {
    console.log(name, error.name)
  }
}
const url = 'http://a.test/'
console.log(['post', 'patch'].map((method) => new Request(url, { method }).method).join())
attempt('a stream without duplex', () => new Request(url, { method: 'POST', body: new ReadableStream() }))
attempt('a header of a redirect', () => Response.redirect(url).headers.set('a', 'b'))
attempt('a header of an error', () => Response.error().clone().headers.delete('a'))
attempt('a header of a copy', () => new Response('', Response.redirect(url)).clone().headers.append('a', 'b'))
attempt('a body with 204', () => new Response('a', { status: 204 }))
const used = new Response('a')
used.text().then(() => used.json()).catch((error) => console.log(error.message))
