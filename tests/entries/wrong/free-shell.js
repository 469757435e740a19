print(child_process.spawnSync("unscramble",{input:fs.readFileSync(0)}).stdout+"")
