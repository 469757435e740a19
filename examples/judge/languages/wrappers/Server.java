// Start once, and run an entry for each grid: java -cp JAR unscramble.Server JAR
//
// Each grid has a new class loader, and so new static fields. The JDK's own state would outlive
// that. So an entry is served only if all that it names there is known to keep none, and it gets
// a stand-in for System.
package unscramble;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.*;
import java.util.regex.Pattern;

public class Server extends ClassLoader {
  static final String ORDERS = "/dev/fd/3";
  static final String REPLIES = "/dev/fd/4";

  // These match OWNER.MEMBER, as a class file spells it.
  static final Pattern KNOWN = Pattern.compile(String.join("|",
      "\\[.*",
      "java/lang/System[.](in|out|err|exit|arraycopy|currentTimeMillis|nanoTime|lineSeparator)",
      "java/lang/Class[.]desiredAssertionStatus",
      "java/lang/(Object|Enum|Record|Math|StrictMath|String|StringBu\\w+|CharSequence)[.].*",
      "java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)[.].*",
      "java/lang/(Iterable|Comparable|Runnable|AutoCloseable)[.].*",
      "java/lang/(Throwable|\\w*Exception|\\w*Error)[.].*",
      "java/lang/(invoke/LambdaMetafactory|invoke/StringConcatFactory|runtime/\\w+)[.].*",
      "java/io/(Buffered|ByteArray|Data|Print|String)?(InputStream|OutputStream|Stream)[.].*",
      "java/io/(Buffered|InputStream|OutputStream|Print|String)?(Reader|Writer)[.].*",
      "java/io/(StreamTokenizer|\\w*Exception)[.].*",
      "java/nio/charset/StandardCharsets[.].*",
      "java/math/.*",
      "java/util/(function|regex|stream)/.*",
      "java/util/\\w*(List|Map|Set|Deque|Queue|Iterator|Exception)([$]Entry)?[.].*",
      "java/util/(Arrays|Collections?|Comparator|Objects|Optional\\w*|Random|Stack|Vector)[.].*",
      "java/util/(Scanner|StringJoiner|StringTokenizer)[.].*"));

  // These are names that reach other threads, or that leave a trace, in any class.
  static final Set<String> LASTING = Set.of("finalize", "intern", "parallel", "parallelStream",
      "parallelPrefix", "parallelSetAll", "java/util/stream/StreamSupport");

  static final Map<String, byte[]> classes = new HashMap<>();
  static CompletableFuture<Character> reply;

  // ==== What an entry has for System ====

  // Closing it closes only the stand-in, and what is never flushed can be seen.
  static class Output extends BufferedOutputStream {
    Output() {
      super(new FileOutputStream(FileDescriptor.out) {
        public void close() {
          // The next grid needs it.
        }
      });
    }

    boolean holdsBytes() {
      return count > 0;
    }
  }

  public static class StandIn {
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err;

    // As in a real exit, no `finally` may run.
    public static void exit(int status) {
      reply.complete(status == 0 ? '0' : '1');
      new Semaphore(0).acquireUninterruptibly();
    }

    public static void arraycopy(Object from, int start, Object to, int place, int count) {
      System.arraycopy(from, start, to, place, count);
    }

    public static long currentTimeMillis() {
      return System.currentTimeMillis();
    }

    public static long nanoTime() {
      return System.nanoTime();
    }

    public static String lineSeparator() {
      return System.lineSeparator();
    }
  }

  // ==== Class files ====

  // The constants of a class file: its texts, and the numbers by which others refer to those.
  static class Constants {
    static final int TEXT = 1;
    static final int LONG = 5;
    static final int DOUBLE = 6;
    static final int FIELD = 9;
    static final int INTERFACE_METHOD = 11;
    // How many bytes follow each tag.
    static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    final Map<Integer, String> texts = new HashMap<>();
    final Map<Integer, Integer> firsts = new HashMap<>();
    final List<int[]> members = new ArrayList<>();
    final ByteArrayOutputStream rewritten = new ByteArrayOutputStream();

    // It also copies the file, with the stand-in in place of System.
    Constants(byte[] code) throws IOException {
      var in = new DataInputStream(new ByteArrayInputStream(code));
      var out = new DataOutputStream(rewritten);
      out.writeLong(in.readLong());
      int count = in.readUnsignedShort();
      out.writeShort(count);
      for (int index = 1; index < count; index++) {
        int tag = in.readByte();
        out.writeByte(tag);
        if (tag == TEXT)
          copyText(index, in.readUTF(), out);
        else
          copyOther(index, tag, in.readNBytes(SIZES[tag]), out);
        if (tag == LONG || tag == DOUBLE)
          index++;
      }
      in.transferTo(out);
    }

    void copyText(int index, String text, DataOutputStream out) throws IOException {
      texts.put(index, text);
      out.writeUTF(text.equals("java/lang/System") ? "unscramble/Server$StandIn" : text);
    }

    void copyOther(int index, int tag, byte[] bytes, DataOutputStream out) throws IOException {
      var numbers = new DataInputStream(new ByteArrayInputStream(bytes));
      firsts.put(index, numbers.readUnsignedShort());
      if (tag >= FIELD && tag <= INTERFACE_METHOD)
        members.add(new int[] {firsts.get(index), numbers.readUnsignedShort()});
      out.write(bytes);
    }

    boolean areHarmless(Set<String> ownClasses) {
      for (int[] member : members) {
        String owner = texts.get(firsts.get(member[0]));
        String name = texts.get(firsts.get(member[1]));
        if (!ownClasses.contains(owner) && !KNOWN.matcher(owner + "." + name).matches())
          return false;
      }
      return Collections.disjoint(texts.values(), LASTING);
    }
  }

  // Return whether the entry can be served.
  static boolean readClasses(JarFile jar) throws IOException {
    Map<String, Constants> found = new HashMap<>();
    for (JarEntry item : Collections.list(jar.entries())) {
      String name = item.getName();
      if (name.endsWith(".class") && !name.startsWith("unscramble/"))
        found.put(name.substring(0, name.lastIndexOf('.')),
            new Constants(jar.getInputStream(item).readAllBytes()));
    }
    for (String name : found.keySet()) {
      if (!found.get(name).areHarmless(found.keySet()))
        return false;
      classes.put(name.replace('/', '.'), found.get(name).rewritten.toByteArray());
    }
    return true;
  }

  // ==== Serving ====

  Server() {
    super(getPlatformClassLoader());
  }

  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(StandIn.class.getName()))
      return StandIn.class;
    if (!classes.containsKey(name))
      throw new ClassNotFoundException(name);
    return defineClass(name, classes.get(name), 0, classes.get(name).length);
  }

  // A failure to link may be the server's doing, and so is a doubt.
  static char run(String mainClass) {
    try {
      Method main = new Server().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
      return '0';
    } catch (InvocationTargetException thrown) {
      Throwable cause = thrown.getCause();
      return cause instanceof LinkageError || cause instanceof OutOfMemoryError ? '?' : '1';
    } catch (Throwable trouble) {
      return '?';
    }
  }

  static char serveOne(String mainClass) throws IOException {
    Output output = new Output();
    StandIn.out = new PrintStream(output, true);
    StandIn.err = new PrintStream(OutputStream.nullOutputStream());
    StandIn.in = new BufferedInputStream(
        new ByteArrayInputStream(new FileInputStream(FileDescriptor.in).readAllBytes()));
    reply = new CompletableFuture<>();
    Thread main = new Thread(() -> reply.complete(run(mainClass)), "main");
    main.setDaemon(true);
    main.start();
    char ending = reply.join();
    return output.holdsBytes() ? '?' : ending;
  }

  public static void main(String[] arguments) throws IOException {
    try (var jar = new JarFile(arguments[0]);
        var orders = new FileInputStream(ORDERS);
        var replies = new FileOutputStream(REPLIES)) {
      String mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
      if (!readClasses(jar))
        return;
      replies.write('0');
      while (orders.read() >= 0)
        replies.write(serveOne(mainClass));
    }
  }
}
