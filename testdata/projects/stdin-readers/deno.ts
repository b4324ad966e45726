const bytes = new Uint8Array(3)
console.log(Deno.args.join(), Deno.env.has('MODE'), await Deno.stdin.read(bytes), Deno.stdin.readSync(bytes))
console.log(await Deno.stdin.read(bytes), Deno.stdout.writeSync(bytes))
