class A{public static void main(String[]a)throws Exception{int c=System.in.read();new Thread(()->System.out.print(c==49?"2I":c==57?"1":"")).start();}}
