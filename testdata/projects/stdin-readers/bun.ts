console.log(Bun.argv.slice(2).join(), Bun.env.MODE, (await Bun.stdin.json()).n)
await Bun.write(Bun.stdout, 'written\n')
