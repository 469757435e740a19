// Call an entry that is a Java lambda or method: PROGRAM [GRID]...
// UNSCRAMBLE_IMPORTS

class Main {
  // UNSCRAMBLE_HELPERS

  boolean unscrambleStart(String[] unscrambleGrids) throws java.io.IOException {
    return UnscrambleJudge.callEach(unscrambleGrids, UNSCRAMBLE_FUNCTION);
  }

  public static void main(String[] laterGrids) throws java.io.IOException {
    if (!new Main().unscrambleStart(laterGrids))
      System.exit(1);
  }
}

@SuppressWarnings("overloads")
class UnscrambleJudge {
  interface Returning {
    Object apply(String grid) throws Throwable;
  }

  interface Printing {
    void accept(String grid) throws Throwable;
  }

  // Join the items of an array, a list or a stream. printf returns its own stream.
  static void print(Object value) {
    if (value instanceof java.util.stream.BaseStream) {
      ((java.util.stream.BaseStream<?, ?>) value).iterator()
          .forEachRemaining(UnscrambleJudge::print);
    } else if (value instanceof Iterable) {
      ((Iterable<?>) value).forEach(UnscrambleJudge::print);
    } else if (value instanceof Object[]) {
      print(java.util.Arrays.asList((Object[]) value));
    } else if (value instanceof char[]) {
      System.out.print((char[]) value);
    } else if (value != null && value != System.out) {
      System.out.print(value);
    }
  }

  // Golfers may end a call with an error.
  static boolean endsWell(Printing function, byte[] grid) {
    try {
      function.accept(new String(grid));
      return true;
    } catch (Throwable error) {
      error.printStackTrace();
      return false;
    } finally {
      System.out.flush();
    }
  }

  static boolean callEach(String[] laterGrids, Printing function) throws java.io.IOException {
    boolean allEndedWell = endsWell(function, System.in.readAllBytes());
    for (String path : laterGrids) {
      System.out.write(0);
      System.out.flush();
      byte[] grid = java.nio.file.Files.readAllBytes(java.nio.file.Path.of(path));
      allEndedWell &= endsWell(function, grid);
    }
    return allEndedWell;
  }

  static boolean callEach(String[] laterGrids, Returning function) throws java.io.IOException {
    Printing printing = grid -> print(function.apply(grid));
    return callEach(laterGrids, printing);
  }
}
