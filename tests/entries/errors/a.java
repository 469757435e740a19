interface A{static int f(int n){return n>0?f(n-1):1/n;}static void main(String[]a){f(60);}}
