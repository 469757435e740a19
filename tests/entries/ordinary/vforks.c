#include <stdlib.h>
#include <string.h>
main(){char*p=malloc(60<<20);memset(p,1,60<<20);if(!vfork()){usleep(300000);_exit(0);}puts("1");}
