import { log } from '@app/log'
import { EventEmitter } from 'emitter'
import name from 'name'
import old from '@/old/use.ts'
new EventEmitter().on('name', log).emit('name', `${name} ${old}`)
log((await import('@/outer.ts')).default)
