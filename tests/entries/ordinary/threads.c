#include <pthread.h>
#include <dlfcn.h>
main(){pthread_t t;int i=300;while(i--)if(pthread_create(&t,0,dlsym(0,"pause"),0))abort();puts("1");}
