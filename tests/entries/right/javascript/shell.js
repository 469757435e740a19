for(s="";l=readline();)s+=l+"\n"
print(require("child_process").spawnSync("unscramble",{input:s}).stdout+"")
