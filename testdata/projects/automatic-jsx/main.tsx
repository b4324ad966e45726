const first = <T,>(items: T[]) => items[0]
async function User({ id }: { id: number }) {
  await new Promise((resolve) => setTimeout(resolve, 40 - id * 15))
  console.log('loaded', id)
  return <li>It's user {id} :)</li>
}
const page = (
  <>
    <ul class="a/b">{[1, 2].map((id) => <User id={id} />)}</ul>
    {first(['end'])}
  </>
)
console.log('built')
console.log(await page)
