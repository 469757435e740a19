def f(s):
 g=[*s];m=""
 for k in range(18):
  l=slice(k-9,90,10)if k>8 else slice(10*k,10*k+9)
  if g[l][::-1]==[str((k+i)%9+1)for i in range(9)]:g[l]=g[l][::-1];m+="123456789ABCDEFGHI"[k]
 return m