import subprocess as p
def f(s):return p.run("unscramble",input=s,text=1,stdout=-1).stdout or None
if __name__=="__main__":print(f(open(0).read()))
