require("child_process").spawnSync("unscramble",{stdio:"inherit"})
