// fs.watch, as inotify reports the program's own changes: each is an event of the next poll phase.
const EventEmitter = require('events')
const { changes, optionsOf, pathOf, perform } = require('fs/calls')
const { Handle } = require('net/loopback')
const { basename, dirname, resolve } = require('path')

/** @type {Set<(type: string, path: string) => void>} */
const watchers = new Set()

changes.tell = (type, path) => {
  for (const hear of watchers) hear(type, resolve(path))
}

class FSWatcher extends EventEmitter {
  #handle = Object.assign(new Handle().open('watch', ['packages.watching']), { owner: this, active: true })
  #hear
  #unread // the latest event, with which a like one merges

  /** @param {string} watched */
  constructor(watched) {
    super()
    this.#hear = (type, path) => {
      if ((path !== watched && dirname(path) !== watched) || this.#unread === type + path) return
      this.#unread = type + path
      this.#handle.event('change', () => {
        this.#unread = undefined
        this.emit('change', type, basename(path))
      })
    }
    watchers.add(this.#hear)
  }
  close() {
    if (!watchers.delete(this.#hear)) return
    this.#handle.close()
    host.nextTick(() => this.emit('close'))
  }
  ref() {
    this.#handle.referenced = true
    return this
  }
  unref() {
    this.#handle.referenced = false
    return this
  }
}
require('opaque')(FSWatcher)

module.exports = function watch(path, options, listener = options) {
  const { persistent = true, recursive, signal } = optionsOf(options)
  if (require('version').mergesFileEvents) host.notModelled('fs.watch')
  if (recursive) host.notModelled(['unmodelled.option', 'recursive', 'fs.watch'])
  try {
    perform('stat', pathOf(path))
  } catch (error) {
    throw error.syscall ? require('system-error').fileError(error.code, 'watch', pathOf(path)) : error
  }
  const watcher = new FSWatcher(resolve(pathOf(path)))
  if (typeof listener === 'function') watcher.on('change', listener)
  require('errors').onAbort(signal, () => watcher.close())
  return persistent ? watcher : watcher.unref()
}
