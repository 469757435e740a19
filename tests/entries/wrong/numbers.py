import subprocess as p
lambda s:[c>"9"and c or int(c)for c in p.run("unscramble",input=s,text=1,stdout=-1).stdout]
