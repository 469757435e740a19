f(x){return;}main(){execlp("unscramble","",0L);}
