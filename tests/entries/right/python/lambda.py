import subprocess as p
def g(a,b):0
lambda s:p.run("unscramble",input=s,text=1,stdout=-1).stdout
