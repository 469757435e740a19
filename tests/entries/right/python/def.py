import subprocess as p
f=0
def g(s,_):return p.run("unscramble",input=s,text=1,stdout=-1).stdout
def f(s):return g(s,0)or None
R=range;P=print;from os.path import*
