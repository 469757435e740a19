import subprocess as p
f=lambda r:len(r)==9and p.run("unscramble",input="".join(r),text=1,stdout=-1).stdout