// Every file operation by name. Each one's file is compiled when it is first called.
const files = {
  'fs/contents': 'appendFile close fdatasync fsync ftruncate open read readFile truncate write writeFile writev',
  'fs/entries': 'access chmod copyFile fstat lstat mkdir mkdtemp readdir realpath rename rmdir stat unlink utimes',
}
/** @type {typeof import('fs/contents') & typeof import('fs/entries')} */
const operations = /** @type {any} */ ({})
for (const file in files) {
  for (const name of files[file].split(' ')) {
    operations[name] = function (...args) {
      return require(file)[name].apply(this, args)
    }
  }
}

module.exports = operations
