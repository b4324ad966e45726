function logged(method: any, { name }: ClassMethodDecoratorContext) {
  return async function (this: any, ...args: unknown[]) {
    console.log('enter', name)
    const result = await method.apply(this, args)
    console.log('leave', name)
    return result
  }
}
const doubled = () => (value: number) => value * 2
const watched = (target: any, { name }: any) => ({
  set(value: unknown) {
    queueMicrotask(() => console.log(name, 'changed'))
    target.set.call(this, value)
  },
})
function service(Class: any, context: ClassDecoratorContext) {
  context.addInitializer(() => console.log('registered', context.name, Class.name))
}
@service
class Store {
  static shared = () => new Store()
  @doubled size = 2
  @watched accessor state = 'idle'
  #items = ['a']
  @logged async load() {
    this.state = 'busy'
    return this.#items
  }
}
const store = Store.shared()
console.log(Store.name, store.size, (await store.load()).join())
