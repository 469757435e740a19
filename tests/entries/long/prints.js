s=>(console.log("11".repeat(5e5)+1),1)
