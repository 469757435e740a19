// Compile a source of any name, and pack its classes as a jar: Builder.java SOURCE
import com.sun.source.util.*;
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
    List<String> topLevel = compile(arguments[0]);
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", mainClass(topLevel));
    try (var jar = new JarOutputStream(new FileOutputStream("built"), manifest)) {
      for (String name : classes.keySet()) {
        jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
        classes.get(name).writeTo(jar);
      }
    }
  }

  // Without its byte order mark, and with its #! line as a remark.
  static JavaFileObject read(String path) throws IOException {
    String text = new String(Files.readAllBytes(Path.of(path)), "UTF-8");
    return new SimpleJavaFileObject(URI.create(path), JavaFileObject.Kind.SOURCE) {
      public CharSequence getCharContent(boolean lenient) {
        return text.replaceFirst("^\\uFEFF", "").replaceFirst("^#!.*", "//");
      }
      public boolean isNameCompatible(String name, Kind kind) {
        return !name.endsWith("-info");
      }
    };
  }

  static JavaFileManager keepingClasses(JavaFileManager disk) {
    return new ForwardingJavaFileManager<JavaFileManager>(disk) {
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
  }

  // Return the names of the top-level classes, in the order of the source.
  static List<String> compile(String path) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = keepingClasses(compiler.getStandardFileManager(null, null, null));
    var messages = new PrintWriter(new OutputStreamWriter(System.err, "UTF-8"), true);
    var flags = List.of("-nowarn", "-classpath", "none");
    var task = (JavacTask) compiler.getTask(
        messages, files, null, flags, null, List.of(read(path)));

    List<String> topLevel = new ArrayList<>();
    task.addTaskListener(new TaskListener() {
      public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE)
          topLevel.add(event.getTypeElement().getQualifiedName().toString());
      }
    });
    if (!task.call())
      System.exit(1);
    return topLevel;
  }

  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name))
      throw new ClassNotFoundException(name);
    byte[] code = classes.get(name).toByteArray();
    return defineClass(name, code, 0, code.length);
  }

  // It may be inherited.
  static boolean hasUsualMain(Class<?> type) {
    try {
      return Modifier.isStatic(type.getMethod("main", String[].class).getModifiers());
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }

  // Newer JDKs can start a main that is not public, not static or has no parameter.
  static boolean hasAnyMain(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("main"));
  }

  // The first top-level class that has the usual main, as `java FILE` would run.
  static String mainClass(List<String> topLevel) throws ClassNotFoundException {
    Builder loader = new Builder();
    List<Class<?>> types = new ArrayList<>();
    for (String name : topLevel)
      types.add(loader.loadClass(name));
    for (String name : classes.keySet())
      types.add(loader.loadClass(name));

    Optional<Class<?>> found = types.stream().filter(Builder::hasUsualMain).findFirst()
        .or(() -> types.stream().filter(Builder::hasAnyMain).findFirst());
    if (found.isEmpty()) {
      System.err.println("error: no class or interface has a method main");
      System.exit(1);
    }
    return found.get().getName();
  }
}
