import subprocess as p
lambda s:[print(end=c)for c in p.run("unscramble",input=s,text=1,stdout=-1).stdout]
