#include <pthread.h>
#include <sys/mman.h>
void*f(void*x){memset(mmap(0,200<<20,3,MAP_SHARED|MAP_ANONYMOUS,-1,0),1,200<<20);sleep(200);}
main(){pthread_t t;pthread_create(&t,0,f,0);pthread_exit(0);}
