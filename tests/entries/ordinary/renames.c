main(){creat("a",0600);rename("a","/tmp/a")||link("/tmp/a","b")||puts("1");}
