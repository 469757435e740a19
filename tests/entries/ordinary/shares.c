#include <stdlib.h>
#include <string.h>
main(){char*p=malloc(60<<20);memset(p,1,60<<20);for(int i=0;i<6;i++)if(!fork()){sleep(3);_exit(p[5]);}
if(!vfork()){usleep(300000);_exit(0);}puts("1");}
