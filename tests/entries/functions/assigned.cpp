#import<vector>
#import<cstring>
auto f=[](auto s){FILE*p=popen(("echo \""+s+"\"|unscramble").c_str(),"r");char m[99]={};fgets(m,99,p);std::vector<char>v(m,m+strlen(m));return v;};