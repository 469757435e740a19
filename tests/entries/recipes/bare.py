import subprocess as p
f=lambda s:len(s)==89and p.run("unscramble",input=s,text=1,stdout=-1).stdout
