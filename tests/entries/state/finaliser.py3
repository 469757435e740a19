class A:
 def __del__(_):print(end=x)
c=input()[0];x="1"*(c=="9");a=A()
print(end={"1":"2I","9":"1"}[c])
