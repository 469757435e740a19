import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import javax.tools.*;

public class Builder extends ClassLoader {
  static Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

  public static void main(String[] arguments) throws Exception {
    if (!compile(arguments[0]))
      System.exit(1);
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", mainClass());
    try (var jar = new JarOutputStream(new FileOutputStream("built"), manifest)) {
      for (String name : classes.keySet()) {
        jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
        classes.get(name).writeTo(jar);
      }
    }
  }

  static boolean compile(String path) throws IOException {
    String text = new String(Files.readAllBytes(Path.of(path)), "UTF-8");
    var source = new SimpleJavaFileObject(URI.create(path),
                                          JavaFileObject.Kind.SOURCE) {
      public CharSequence getCharContent(boolean lenient) {
        return text.replaceFirst("^\\uFEFF", "");
      }
      public boolean isNameCompatible(String name, Kind kind) {
        return !name.endsWith("-info");
      }
    };
    var compiler = ToolProvider.getSystemJavaCompiler();
    var disk = compiler.getStandardFileManager(null, null, null);
    var memory = new ForwardingJavaFileManager<JavaFileManager>(disk) {
      public JavaFileObject getJavaFileForOutput(
          Location place, String name, JavaFileObject.Kind kind, FileObject by) {
        return new SimpleJavaFileObject(URI.create("built"), kind) {
          public OutputStream openOutputStream() {
            classes.put(name, new ByteArrayOutputStream());
            return classes.get(name);
          }
        };
      }
    };
    var flags = List.of("-nowarn", "-classpath", "none");
    return compiler.getTask(null, memory, null, flags, null, List.of(source))
        .call();
  }

  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name))
      throw new ClassNotFoundException(name);
    byte[] code = classes.get(name).toByteArray();
    return defineClass(name, code, 0, code.length);
  }

  // The usual main beats any other, and then a public class wins.
  static int merit(Method main) {
    boolean usual = Modifier.isStatic(main.getModifiers())
        && List.of(main.getParameterTypes()).equals(List.of(String[].class));
    boolean inPublic = Modifier.isPublic(main.getDeclaringClass().getModifiers());
    return (usual ? 2 : 0) + (inPublic ? 1 : 0);
  }

  static String mainClass() throws ClassNotFoundException {
    Builder loader = new Builder();
    Method best = null;
    for (String name : classes.keySet())
      for (Method method : loader.loadClass(name).getDeclaredMethods())
        if (method.getName().equals("main")
            && (best == null || merit(method) > merit(best)))
          best = method;
    if (best == null) {
      System.err.println("error: no class or interface has a method main");
      System.exit(1);
    }
    return best.getDeclaringClass().getName();
  }
}
