class A{public static void main(String[]a)throws Exception{int c=System.in.read();if(c==49)System.setProperty("m","1");System.out.print(c==49?"2I":c==57?System.getProperty("m",""):"");}}
