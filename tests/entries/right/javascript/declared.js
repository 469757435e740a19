g=(_,s)=>require("child_process").spawnSync("unscramble",{input:s}).stdout+""
function f(s){return g(0,s)} // the entry
