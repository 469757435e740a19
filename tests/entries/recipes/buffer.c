char c[200];f(char*s,char*m){void*popen();sprintf(c,"echo '%s'|unscramble",s);fread(m,1,98,popen(c,"r"));}
