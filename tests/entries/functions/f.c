f(char*s){void*popen(),*p=popen("unscramble","w");fputs(s,p);pclose(p);}
