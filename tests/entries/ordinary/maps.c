main(){if(fopen("/proc/self/maps","r")&&!fopen("/proc/self/net/unix","r"))puts("1");}
