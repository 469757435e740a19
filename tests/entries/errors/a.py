def f(n):n and g(n-1);1/n
def g(n):f(n)
f(40)
