// Every file operation by name. Each one's file is compiled when it is first called.
const files = {
  'fs/contents': 'appendFile close fdatasync fsync ftruncate open read readFile truncate write writeFile writev',
  'fs/entries':
    'access chmod chown copyFile fchmod fchown fstat futimes lstat mkdir mkdtemp readdir readlink realpath rename rmdir stat unlink utimes',
  'fs/dir': 'opendir',
}
/** @type {typeof import('fs/contents') & typeof import('fs/entries') & Pick<typeof import('fs/dir'), 'opendir'>} */
const operations = /** @type {any} */ ({})
for (const file in files) {
  for (const name of files[file].split(' ')) {
    operations[name] = function (...args) {
      return require(file)[name].apply(this, args)
    }
  }
}

module.exports = operations
