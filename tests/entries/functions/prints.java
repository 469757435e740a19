import java.util.*;
s->System.out.printf(g(s))
String g(String s)throws Exception{List l;return new String(new ProcessBuilder("sh","-c","echo \""+s+"\"|unscramble").start().getInputStream().readAllBytes());}