import subprocess as p
f=lambda s:g(s,1);g=lambda s,n:p.run("unscramble",input=s,text=1,stdout=-1).stdout
