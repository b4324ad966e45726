#!/usr/bin/env node
// Fills in the exit code and the output of each run in a project's expected.json, from the real runtime.
//
//   projects.mjs --on RUNTIME=BINARY... FOLDER...
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { parseArgs } from 'node:util'
import { openBrowser } from './browser.mjs'

const { values, positionals } = parseArgs({ allowPositionals: true, options: { on: { type: 'string', multiple: true } } })
const binaries = Object.fromEntries(values.on.map((pair) => pair.split('=')))

for (const cwd of positionals) {
  const runs = JSON.parse(fs.readFileSync(`${cwd}/expected.json`, 'utf8'))
  for (const run of runs.filter(({ runtime }) => binaries[runtime])) {
    if (run.entry.endsWith('.html')) {
      const browser = await openBrowser(run.runtime, binaries[run.runtime])
      Object.assign(run, await browser.run(`${cwd}/${run.entry}`, cwd).finally(browser.close))
      continue
    }
    const command = [binaries[run.runtime], ...(run.runtime === 'deno' ? ['run', '-A'] : []), run.entry, ...(run.args ?? [])]
    // Through cat, so that the input is a pipe and not a socket.
    const { status, stdout } = spawnSync('sh', ['-c', 'cat | "$@"', 'sh', ...command], {
      cwd,
      input: run.stdin ?? '',
      env: { ...process.env, NO_COLOR: '1', ...run.env },
      encoding: 'utf8',
    })
    Object.assign(run, { exit: status, stdout: stdout ? stdout.replace(/\n$/, '').split('\n') : [] })
  }
  fs.writeFileSync(`${cwd}/expected.json`, `[\n${runs.map((run) => JSON.stringify(run)).join(',\n')}\n]\n`)
}
