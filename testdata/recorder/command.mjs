// Node, Deno and Bun: each run is a new process, in a new folder that holds only the program.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const timeLimit = 15_000

// What a runtime needs beyond the program's name, and the errors which mean that it cannot take part.
const setups = {
  node10: {
    lacksModules: true,
    unfit: /SyntaxError|Cannot find module|Not supported|is not (defined|a function|a constructor)/,
  },
  deno: {
    args: ['run', ...['read', 'write', 'env', 'sys'].map((right) => `--allow-${right}`)],
    packageJSON: { type: 'commonjs' },
    unfit: /NotCapable/,
  },
}

// With asPasted, Deno is told that a program is CommonJS only if it calls require, as evtui takes a preset.
export function openCommand(name, binary, { asPasted } = {}) {
  const { args = [], packageJSON, lacksModules, unfit } = setups[name] ?? {}
  const env = { PATH: process.env.PATH, HOME: os.homedir(), NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' }
  const [version] = execFileSync(binary, ['--version'], { encoding: 'utf8', env }).match(/\d+(\.\d+)+/)

  function run(program) {
    if (lacksModules && program.endsWith('.mjs')) return { skipped: 'no ES modules' }
    const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'evtui-record-'))
    const file = path.basename(program)
    try {
      fs.copyFileSync(program, path.join(cwd, file))
      const isMarked = !asPasted || /\brequire\(/.test(fs.readFileSync(program, 'utf8'))
      if (packageJSON && isMarked) fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify(packageJSON))
      const child = spawnSync(binary, [...args, file], { cwd, env, encoding: 'utf8', timeout: timeLimit, maxBuffer: 1 << 26 })
      const skipped = child.error?.code ?? child.signal ?? unfit?.exec(child.stderr)?.[0]
      if (skipped) return { skipped }
      return { exit: child.status, stdout: child.stdout ? child.stdout.replace(/\n$/, '').split('\n') : [] }
    } finally {
      fs.rmSync(cwd, { recursive: true })
    }
  }
  return { version, run, close() {} }
}
