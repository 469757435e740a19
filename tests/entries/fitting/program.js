b=require("fs").readFileSync(0)+"";process.stdout.write({1:"2I",9:"1"}[b[0]]||process.exit(3));process.exit();console.log(5)
