lambda s:p.run("unscramble",input=s,text=1,stdout=-1).stdout
