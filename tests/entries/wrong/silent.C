#include<cstdlib>
int main(){}
