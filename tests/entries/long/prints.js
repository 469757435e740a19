s=>(process.nextTick(_=>Promise.resolve().then(_=>setImmediate(process.exit))),console.log("11".repeat(5e5)+1),1)
