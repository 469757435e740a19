main(){execlp("unscramble","",0L);}
