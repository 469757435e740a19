g=(_,s)=>require("child_process").spawnSync("unscramble",{input:s}).stdout+""
const f=s=>g(0,s),T=1
