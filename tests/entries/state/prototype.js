c=require("fs").readFileSync(0,"utf8")[0];c>8?console.log("".m||""):+c&&console.log((String.prototype.m="1","2I"))
