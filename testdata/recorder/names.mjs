#!/usr/bin/env node
// Lists the globals, modules and members of real runtimes, for scheduler/names, whose table.go gives the format.
//
//   names.mjs scheduler/names/data node=/path/to/node chromium=/path/to/chromium ...
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { openBrowser } from './browser.mjs'
import { openCommand } from './command.mjs'

const [folder, ...runtimes] = process.argv.slice(2)
const read = (name) => fs.readFileSync(new URL(`names/${name}.js`, import.meta.url), 'utf8')
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'evtui-names-'))

for (const [name, binary] of runtimes.map((pair) => pair.split('='))) {
  const isBrowser = name === 'chromium' || name === 'firefox'
  const program = path.join(scratch, isBrowser ? 'names.js' : 'names.cjs')
  fs.writeFileSync(program, `(() => {\n${read('survey')}\n${read(isBrowser ? 'page' : 'server')}\n})()`)
  const runtime = await (isBrowser ? openBrowser : openCommand)(name, binary)
  const { stdout, skipped } = await runtime.run(program)
  await runtime.close()
  if (skipped || stdout.pop() !== 'end') throw new Error(`${name} did not finish: ${skipped ?? 'it failed'}`)
  fs.writeFileSync(path.join(folder, `${name}.txt`), `${stdout.sort().join('\n')}\n`)
}
fs.rmSync(scratch, { recursive: true })
