#include<cstdlib>
int main(){std::system("unscramble");}
