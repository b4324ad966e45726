// A made-up machine, so that a run repeats and shows nothing of the real one.
const cores = 4
const fixed = {
  arch: 'x64',
  machine: 'x86_64',
  platform: 'linux',
  type: 'Linux',
  release: '6.0.0',
  version: '#1 SMP',
  endianness: 'LE',
  hostname: 'localhost',
  homedir: '/home/user',
  tmpdir: '/tmp',
  totalmem: 2 ** 33,
  freemem: 2 ** 32,
  availableParallelism: cores,
  getPriority: 0,
}

module.exports = {
  ...Object.fromEntries(Object.entries(fixed).map(([name, value]) => [name, () => value])),
  EOL: '\n',
  devNull: '/dev/null',
  cpus: () =>
    Array.from({ length: cores }, () => ({
      model: 'Virtual CPU',
      speed: 3000,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  loadavg: () => [0, 0, 0],
  uptime: () => 3600 + host.now() / 1000,
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: fixed.homedir, shell: '/bin/sh' }),
  networkInterfaces: () => ({
    lo: [
      {
        address: '127.0.0.1',
        netmask: '255.0.0.0',
        family: 'IPv4',
        mac: '00:00:00:00:00:00',
        internal: true,
        cidr: '127.0.0.1/8',
      },
    ],
  }),
}
