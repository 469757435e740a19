function f(l,k,a,b,t){for(k=0;k<4;k++){a=l<9?l*9+k:k*9+l-9;b=l<9?a+8-2*k:a+72-18*k;t=g[a];g[a]=g[b];g[b]=t}m=m sprintf("%c",l+(l<9?49:56))}
function h(p){return g[p]==(int(p/9)+p)%9+1}
function c(p){f(r=int(p/9));f(p%9+9);f(r);f(p%9+9)}
function o(p,k){for(k=0;k<5&&!h(p);k++)c(k-2?p:80-p);for(k=0;k<2&&!h(80-p);k++)c(80-p);return h(p+8-p%9*2)}
{for(k=0;k<9;k++)g[NR*9-9+k]=substr($0,k+1,1)}
END{split("1 10 2 11 3 12 11 1 19 2 28 3 9 9",t)
for(k=1;k<14;k+=2)o(t[k])||f(t[k+1])
for(k=0;k<31;k++)k%9>3||o(k)
h(36)||f(4);h(4)||f(13)
for(k=0;k<81;k++)if(!h(k))exit
printf"%s",m}