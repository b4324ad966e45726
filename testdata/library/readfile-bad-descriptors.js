// readFile on descriptors that cannot be read. Node's callback form is not told why.
const fs = require('fs')
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/descriptors`)
const show = (name, error, data) => console.log(name, error ? `${error.code} ${error.syscall}` : data.length)

async function main() {
  fs.writeFileSync(`${folder}/a`, 'text')
  const descriptors = { writeOnly: fs.openSync(`${folder}/a`, 'a'), folder: fs.openSync(folder, 'r'), closed: 900 }
  for (const [name, fd] of Object.entries(descriptors)) {
    for (const encoding of [null, 'utf8']) {
      try {
        fs.readFileSync(fd, encoding)
      } catch (error) {
        show(`${name} sync ${encoding}`, error)
      }
    }
    await new Promise((resolve) => fs.readFile(fd, (error, data) => resolve(show(`${name} callback`, error, data))))
  }
  fs.unlinkSync(`${folder}/a`)
  fs.rmdirSync(folder)
}
main()
