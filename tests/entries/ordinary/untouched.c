char g[3000L<<20];main(){g[9]=1;puts("1");}
