main(){exit(system("unscramble")?perror("none"),127:126);}
