f=require("fs");c=f.readFileSync(0,"utf8")[0];c>8?console.log(f.m||""):+c&&console.log((f.m="1","2I"))
