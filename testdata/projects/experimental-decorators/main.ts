const route = (path: string) => (Class: any) => console.log('route', path, Class.name)
const inject = (name: string) => (_: any, key: any, index: number) => console.log('inject', name, index)
function watched(target: any, key: string) {
  let value: unknown = 'unset'
  Object.defineProperty(target, key, { get: () => value, set: (next) => console.log(key, 'becomes', (value = next)) })
}
function later(_: any, key: string, descriptor: PropertyDescriptor) {
  const method = descriptor.value
  descriptor.value = function (...args: unknown[]) {
    setTimeout(() => method.apply(this, args))
  }
}
@route('/users')
class Users {
  static count = 0
  @watched private limit = 5
  @watched page?: number
  constructor(@inject('db') private db: string) {
    Users.count++
  }
  @later list() {
    console.log('list', this.db, this.limit, this.page, Users.name, Users.count)
  }
}
new Users('main').list()
console.log('end')
