#include <sys/resource.h>
main(){struct rlimit l;getrlimit(RLIMIT_CORE,&l);printf("%d",(int)l.rlim_cur);}
