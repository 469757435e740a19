f=s=>require("child_process").spawnSync("unscramble",{input:s}).stdout+"";if(require.main===module)console.log(f(require("fs").readFileSync(0))||"no")
