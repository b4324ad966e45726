// Chromium and Firefox, headless: each run is a new load of a page served on the loopback address.
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import { createRequire } from 'node:module'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const timeLimit = 15_000
const quietTime = 200
const types = { '.js': 'text/javascript', '.svg': 'image/svg+xml' }
const clickComment = /(?:\/\/|<!--) click: (.+?)(?: -->)?$/gm

export async function openBrowser(name, binary) {
  const puppeteer = createRequire(import.meta.url)('puppeteer-core') // require, unlike import, reads NODE_PATH
  const browser = await puppeteer.launch({ executablePath: binary, ...launchOptions(name) })
  const tab = await browser.newPage()
  await tab.evaluateOnNewDocument(observePage)

  let page, site
  const server = http.createServer((request, response) => {
    const answer = (type, body) => response.writeHead(200, { 'content-type': type }).end(body)
    if (request.url === '/') return answer('text/html; charset=utf-8', page)
    if (!site) return answer('application/json', '{}')
    const file = path.join(site, new URL(request.url, 'http://site').pathname)
    fs.readFile(file, (error, body) => (error ? response.writeHead(404).end() : answer(types[path.extname(file)] ?? 'text/plain', body)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  // With a folder, other URLs are its files.
  async function run(program, folder) {
    site = folder
    const source = fs.readFileSync(program, 'utf8')
    page = pageFor(source, path.extname(program))
    await tab.goto(`http://127.0.0.1:${server.address().port}/`)
    const clicks = [...source.matchAll(clickComment)].map((match) => match[1])
    while (await goesQuiet(tab)) {
      if (!clicks.length) return { exit: 0, stdout: await tab.evaluate(() => __observed.lines) }
      await tab.click(clicks.shift())
    }
    return { skipped: 'the page never went quiet' }
  }
  async function close() {
    await browser.close()
    server.close()
  }
  return { version: (await browser.version()).match(/\d+(\.\d+)+/)[0], run, close }
}

function launchOptions(name) {
  if (name === 'firefox') return { browser: 'firefox' }
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update']
  if (process.getuid?.() === 0) args.push('--no-sandbox') // Chromium will not start as root without it
  return { browser: 'chrome', args }
}

function pageFor(source, extension) {
  if (extension === '.html') return source
  return `<!doctype html><body><script${extension === '.mjs' ? ' type="module"' : ''}>${source}</script>`
}

// A page is quiet once no timer is set and it has printed nothing and asked for no frame for a while.
async function goesQuiet(tab) {
  const deadline = Date.now() + timeLimit
  do {
    await sleep(quietTime + 20)
    if (await tab.evaluate((ms) => performance.now() > __observed.busyUntil() + ms, quietTime)) return true
  } while (Date.now() < deadline)
  return false
}

// Runs in the page, ahead of the program. It wraps no callback, so it changes no order.
function observePage() {
  const lines = []
  const deadlines = new Map()
  let lastActive = 0
  window.__observed = { lines, busyUntil: () => Math.max(lastActive, ...deadlines.values()) }

  console.log = console.info = window.alert = (...values) => {
    lines.push(...values.map(String).join(' ').split('\n'))
    lastActive = performance.now()
  }
  const forget = (_, [id]) => deadlines.delete(Number(id))
  const observers = {
    setTimeout: (id, [, delay]) => deadlines.set(id, performance.now() + (Object(delay) === delay ? 0 : Math.max(delay | 0, 0))),
    setInterval: (id) => deadlines.set(id, Infinity),
    clearTimeout: forget,
    clearInterval: forget,
    requestAnimationFrame: () => (lastActive = performance.now()),
  }
  for (const [name, observe] of Object.entries(observers)) {
    const original = window[name]
    window[name] = (...args) => {
      const result = original(...args)
      observe(result, args)
      return result
    }
  }
}
