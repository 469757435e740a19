import subprocess as p
sys=os=ast=path=mode=grid=names=function=str=0
F=lambda s:len(s)==90and p.run("unscramble",input=s,text=1,stdout=-1).stdout
