c=require("fs").readFileSync(0,"utf8")[0];console.log(c>8?1:+c?"2I":"");try{c>8&&setTimeout(_=>console.log(1))}catch{}
