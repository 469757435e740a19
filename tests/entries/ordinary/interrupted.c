#include <signal.h>
#include <sys/time.h>
f(){}main(){int i=5000;sigaction(SIGALRM,&(struct sigaction){.sa_handler=f},0);
setitimer(0,&(struct itimerval){{0,200},{0,200}},0);while(i--)if(chmod(".",0700))return 3;puts("1");}
