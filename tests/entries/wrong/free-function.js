s=>child_process.spawnSync("unscramble",{input:s}).stdout+""
