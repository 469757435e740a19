#!/usr/bin/env node
if(typeof require=="undefined")import("child_process").then(c=>c.spawnSync("unscramble",{stdio:"inherit"}))
