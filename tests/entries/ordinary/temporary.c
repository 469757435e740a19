#include <sys/mman.h>
main(){if(tmpfile()&&shm_open("/m",66,0600)>=0&&fopen("/var/tmp/m","w"))puts("1");}
