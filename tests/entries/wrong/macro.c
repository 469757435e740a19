main(){puts(M);}
