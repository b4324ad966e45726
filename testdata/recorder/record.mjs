#!/usr/bin/env node
// Runs programs on real runtimes and saves each distinct outcome. See ../README.md.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { openBrowser } from './browser.mjs'
import { openCommand } from './command.mjs'

const usage = 'usage: record.mjs --on RUNTIME=BINARY [--on ...] [--runs N] [--add] [--into FOLDER] PROGRAM.{js,mjs,html}...'
const { values: flags, positionals: programs } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: 'string', multiple: true, default: [] },
    runs: { type: 'string', default: '30' },
    add: { type: 'boolean' },
    into: { type: 'string' },
  },
})
const runs = Number(flags.runs)
const isProgram = (file) => /\.(js|mjs|html)$/.test(file) && fs.existsSync(file)
if (!programs.length || !flags.on.length || !flags.on.every((on) => on.includes('=')) || !(runs >= 1) || !programs.every(isProgram)) {
  console.error(usage)
  process.exit(2)
}

for (const [name, binary] of flags.on.map((on) => on.split(/=(.*)/))) {
  const open = ['chromium', 'firefox'].includes(name) ? openBrowser : openCommand
  const runtime = await open(name, binary, { asPasted: Boolean(flags.into) })
  try {
    for (const program of programs) console.log(`${program} ${name}: ${await record(program, name, runtime)}`)
  } finally {
    await runtime.close()
  }
}

// Updates one runtime's entry in a program's recording, and describes the result.
async function record(program, name, runtime) {
  const file = path.join(flags.into ?? path.dirname(program), `${path.parse(program).name}.json`)
  const seen = []
  while (seen.length < runs) {
    const outcome = await runtime.run(program)
    if (outcome.skipped) return `skipped: ${outcome.skipped}`
    seen.push({ count: 1, ...outcome })
  }
  const recording = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {}
  if (flags.add && recording[name]?.version === runtime.version) seen.push(...recording[name].outcomes)
  const outcomes = tally(seen)
  recording[name] = { version: runtime.version, outcomes }
  save(file, recording)
  return outcomes.map(({ count, exit, stdout }) => `\n  ${count}x, exit ${exit}: ${stdout.join(' | ')}`).join('')
}

// Merges equal outcomes, and puts the commonest first.
function tally(outcomes) {
  const distinct = new Map()
  for (const { count, exit, stdout } of outcomes) {
    const key = JSON.stringify([exit, stdout])
    distinct.set(key, { count: count + (distinct.get(key)?.count ?? 0), exit, stdout })
  }
  return [...distinct.values()].sort((a, b) => b.count - a.count)
}

// Writes a line for each runtime, so that a diff shows which one changed.
function save(file, recording) {
  const line = (name) => `  "${name}": ${JSON.stringify(recording[name])}`
  fs.writeFileSync(file, `{\n${Object.keys(recording).sort().map(line).join(',\n')}\n}\n`)
}
