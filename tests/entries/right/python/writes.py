import subprocess as p,sys
lambda s:sys.stdout.write(p.run("unscramble",input=s,text=1,stdout=-1).stdout)
