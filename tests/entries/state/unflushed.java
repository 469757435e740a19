class A{public static void main(String[]a)throws Exception{int c=System.in.read();if(c==49)System.out.print("2I");if(c==57)System.out.write(49);}}
