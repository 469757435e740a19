g=lambda:0;f=open(1,"w");f.write({"1":"2I","9":"1"}[(s:=input())[0]]);f.flush()
if s>"9":f.write("oops")
