#import<cstdlib>
#define S system
char c[200];
[&](char*s){sprintf(c,"echo \"%s\"|unscramble",s);S(c);};