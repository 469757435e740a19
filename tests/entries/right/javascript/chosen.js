f=s=>g(0,s),g=(_,s)=>require("child_process").spawnSync("unscramble",{input:s}).stdout+"",f; // not g
