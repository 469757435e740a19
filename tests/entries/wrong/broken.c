main(){oops;}
