for(s="",rows=9;rows--;)s+=prompt()+"\n";alert(require("child_process").spawnSync("unscramble",{input:s}).stdout+"")
