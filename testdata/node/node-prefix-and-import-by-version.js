// Node 10 knows neither the node: prefix nor import().
try {
  console.log(typeof require('node:fs').readFile)
} catch (error) {
  console.log(error.code)
}
import('node:path').then((path) => console.log(path.sep), (error) => console.log(error.message))
