#include <stdlib.h>
#include <string.h>
main(){char*p=malloc(60<<20);for(int i=0;i<6;i++)if(!fork()){memset(p,1,60<<20);sleep(3);_exit(p[5]);}sleep(2);puts("1");}
