lambda s:g(s,1)
import subprocess as p
g=lambda s,n:p.run("unscramble",input=s,text=1,stdout=-1).stdout
