s=>[...require("child_process").spawnSync("unscramble",{input:s}).stdout+""]
