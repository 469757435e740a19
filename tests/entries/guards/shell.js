f=s=>process.stdout.write(require("child_process").spawnSync("unscramble",{input:s}).stdout+"");globalThis.print?.(0)
