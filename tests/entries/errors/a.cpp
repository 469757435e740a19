#include<algorithm>
#include<vector>
struct A{};int main(){std::vector<A>v;std::sort(v.begin(),v.end());}
