import subprocess as p
s=open(0).read();m=p.run("unscramble",input=s,text=1,stdout=-1).stdout
print(end=m*(len(m)<2))
def helper(a,b):0
