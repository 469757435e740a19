B=require("fs").readFileSync(0);W=process.stdout.write;B[0]>56?W("1"):B[0]>48&&console.log("2I")
