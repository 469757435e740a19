interface A{static void main(String[]a)throws Exception{new ProcessBuilder("unscramble").inheritIO().start().waitFor();}}
