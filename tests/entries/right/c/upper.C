main(new){execlp("unscramble","",0L);}
