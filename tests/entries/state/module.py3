import os
c=input()[0]
if c=="1":os.m=1;os.environ["M"]="1";print("2I")
if c=="9":print(getattr(os,"m",os.getenv("M","")))
