from __future__ import annotations
import subprocess as p
def f(s:Grid):return p.run("unscramble",input=s,text=1,stdout=-1).stdout
