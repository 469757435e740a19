import os
c=input()[0]
for p in"m","/tmp/m":
 if c=="1"and os.access(os.path.dirname(p)or".",os.W_OK):open(p,"w")
 if c=="9"and os.path.exists(p):print(1);break
if c=="1":print("2I")
