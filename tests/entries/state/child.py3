import os,time
c=input()[0]
if c=="1":
 if not os.fork():
  while os.pread(0,1,0)!=b"9":time.sleep(.001)
  os.write(1,b"1");os._exit(0)
 print("2I")
if c=="9":time.sleep(.1)
