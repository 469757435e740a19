import atexit
print({"1":"2I","9":"1"}[(s:=input())[0]],end="")
if s>"9":atexit.register(print,2)
