function*f(s){yield*require("child_process").spawnSync("unscramble",{input:s}).stdout+""}
