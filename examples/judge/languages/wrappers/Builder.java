// Compile a source of any name, and pack its classes as a jar: Builder.java SOURCE [FLAG]...
// The flags are those that `java SOURCE` would be given.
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
    List<String> flags = compilerFlags(List.of(arguments).subList(1, arguments.length));
    List<String> topLevel = compile(arguments[0], flags);
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", mainClass(topLevel, flags));
    try (var jar = new JarOutputStream(new FileOutputStream("built"), manifest)) {
      for (String name : classes.keySet()) {
        jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
        classes.get(name).writeTo(jar);
      }
    }
  }

  // Those that `java SOURCE` hands on to its compiler.
  static List<String> compilerFlags(List<String> given) {
    List<String> words = new ArrayList<>();
    for (String word : given)
      words.addAll(List.of(word.split("=", word.startsWith("--") ? 2 : 1)));

    List<String> flags = new ArrayList<>(List.of("-nowarn", "-classpath", "none"));
    for (int i = 0; i + 1 < words.size(); i++) {
      if (words.get(i).equals("--source"))
        flags.addAll(List.of("--release", words.get(i + 1)));
      if (words.get(i).matches("--(add-exports|add-modules|limit-modules)"))
        flags.addAll(words.subList(i, i + 2));
    }
    if (words.contains("--enable-preview")) {
      flags.add("--enable-preview");
      if (!flags.contains("--release"))
        flags.addAll(List.of("--release", String.valueOf(Runtime.version().feature())));
    }
    return flags;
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
  static List<String> compile(String path, List<String> flags) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = keepingClasses(compiler.getStandardFileManager(null, null, null));
    var messages = new PrintWriter(new OutputStreamWriter(System.err, "UTF-8"), true);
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
    // With no minor version, a class that uses previews can be looked at here too.
    code[4] = 0;
    code[5] = 0;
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
    List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
      methods.addAll(List.of(owner.getDeclaredMethods()));
    return methods.stream().anyMatch(method -> method.getName().equals("main")
        && method.getReturnType() == void.class
        && !Modifier.isPrivate(method.getModifiers())
        && (method.getParameterCount() == 0
            || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})));
  }

  static boolean startsAnyMain(List<String> flags) {
    return Runtime.version().feature() >= (flags.contains("--enable-preview") ? 21 : 25);
  }

  // The first top-level class that has a main, as `java FILE` would run.
  static String mainClass(List<String> topLevel, List<String> flags)
      throws ClassNotFoundException {
    Builder loader = new Builder();
    List<Class<?>> types = new ArrayList<>();
    for (String name : topLevel)
      types.add(loader.loadClass(name));
    for (String name : classes.keySet())
      types.add(loader.loadClass(name));

    Optional<Class<?>> found = types.stream()
        .filter(startsAnyMain(flags) ? Builder::hasAnyMain : Builder::hasUsualMain).findFirst()
        .or(() -> types.stream().filter(Builder::hasAnyMain).findFirst());
    if (found.isEmpty()) {
      System.err.println("error: no class or interface has a method main");
      System.exit(1);
    }
    return found.get().getName();
  }
}
