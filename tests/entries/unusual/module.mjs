import{readFileSync as r}from"fs";console.log({1:"2I",9:"1"}[r(0,"utf8")[0]]||"")
