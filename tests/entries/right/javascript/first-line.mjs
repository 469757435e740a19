#!/usr/bin/env node
import{spawnSync as s}from"child_process";s("unscramble",{stdio:"inherit"})
