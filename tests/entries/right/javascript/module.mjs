import{spawnSync as s}from"child_process";s("unscramble",{stdio:"inherit"})
