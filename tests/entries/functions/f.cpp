[](std::string s){FILE*p=popen(("echo '"+s+"'|unscramble").c_str(),"r");char m[99]={};fgets(m,99,p);return std::string(m);}
