// A class field may be named async and have no value.
class Provider {
  async;
  static async;
  scope() {}
}
console.log(Object.keys(new Provider()).join(), Object.keys(Provider).join())
