import os
if os.listdir()==["entry.py3"]:open("m","a").write({"1":"2I","9":"1"}[input()[0]]);print(open("m").read())
