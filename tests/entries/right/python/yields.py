import subprocess as p
def f(s):yield from p.run("unscramble",input=s,text=1,stdout=-1).stdout
