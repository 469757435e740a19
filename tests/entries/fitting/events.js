process.stdin.on("data",s=>m=s[0]).on("end",async _=>console.log({49:"2I",57:"1"}[await m].trim()))
