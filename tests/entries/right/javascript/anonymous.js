function(s){return require("child_process").spawnSync("unscramble",{input:s}).stdout+""}
