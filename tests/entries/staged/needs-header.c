#include <module>
main(){execlp("unscramble","",0L);}
