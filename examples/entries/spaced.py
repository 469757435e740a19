from itertools import*
G=[input()for _ in range(9)]
for n in count():
 for w in product("123456789ABCDEFGHI",repeat=n):
  g=[*"".join(G)]
  for m in w:k=int(m,19)-1;s=slice(k-9,81,9)if k>8 else slice(9*k,9*k+9);g[s]=g[s][::-1]
  if all(int(d)==(p//9+p)%9+1 for p,d in enumerate(g)):print(*w,"");exit()