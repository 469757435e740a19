fs=vm=grid=mode=source=stdout=010;with(Math)g=abs
f=s=>require("child_process").spawnSync("unscramble",{input:s}).stdout+""
