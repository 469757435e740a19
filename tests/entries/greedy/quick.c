char g[24<<20];main(){memset(g,1,sizeof g);puts("1");}
