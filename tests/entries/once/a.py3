import subprocess as p
def f(s,m=[]):m+=p.run("unscramble",input=s,text=1,stdout=-1).stdout;return m