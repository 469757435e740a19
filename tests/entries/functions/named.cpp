#import<bits/stdc++.h>
using namespace std;int t[]={1,2};string q="}";
auto g(string s){return"echo \""+s+"\"|unscramble";}
int f(string&s,int n=0){system(g(s).c_str());}