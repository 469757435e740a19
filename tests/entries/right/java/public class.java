package a.b;
/* class Decoy { void main */ class B{void main(){}}
public class Main{static class É{}public static void main(String...a)throws Exception{new ProcessBuilder("unscramble").inheritIO().start().waitFor();}}
