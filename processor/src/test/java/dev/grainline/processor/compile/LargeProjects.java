package dev.grainline.processor.compile;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Projects of a given size, as samples. All read {@code raw.t (id, v)}. */
public final class LargeProjects {
  public static final String SOURCE = "@Source(\"raw.t\") record M0(@Grain int id, int v) {}\n";

  private LargeProjects() {}

  /** The last model comes first by name, so that resolving it goes all the way down. */
  public static String chain(int tables) {
    return repeat(
            1,
            tables - 1,
            "",
            i ->
                "@Entity(from = M%d.class) record M%d(@Grain int id, int v) {}\n"
                    .formatted(i - 1, i))
        + "@Entity(from = M%d.class) record A(@Grain int id, int v) {}".formatted(tables - 2);
  }

  /** Each level refers twice to the one before, by paths or by flattening. */
  public static String diamonds(int levels, boolean flattened) {
    return repeat(
        1,
        levels + 1,
        "",
        i ->
            """
            @Entity(from = M0.class)
            record L%1$d(@Grain int id, @From("v") @References(M%2$d.class) int aId, @From("v") @References(M%2$d.class) int bId) {}
            @Entity(from = L%1$d.class) record M%1$d(@Grain int id, %3$s) {}
            """
                .formatted(
                    i,
                    i - 1,
                    flattened
                        ? "M%1$d a, M%1$d b".formatted(i - 1)
                        : "@Sql(\"(a.v + b.v) / 2\") int v"));
  }

  /** In many files, since javac takes quadratic time over the classes of one. */
  public static String sources(int tables) {
    return repeat(
        1,
        tables,
        "",
        i ->
            (i % 50 == 0 ? "//// shop/Part%d\n".formatted(i) : "")
                + "@Source(\"raw.t%d\") record S%d(int v) {}\n".formatted(i, i));
  }

  public static String path(int steps) {
    return "record Node(Node next, int v) {} @Source(\"raw.docs\") record Doc(@Grain int id, Node"
        + " next) {}\n"
        + "@Entity(from = Doc.class) record Deep(@Grain int id, @From(\""
        + "next.".repeat(steps - 1)
        + "v\") int v) {}\n";
  }

  public static String query(String name, String value) {
    return "@Mart @Query(\"SELECT id, %s AS v FROM raw.t\") record %s(@Grain int id, Long v) {}\n"
        .formatted(value, name);
  }

  public static String nested(int levels, String open, String close) {
    return open.repeat(levels) + "v" + close.repeat(levels);
  }

  public static String doublingAliases(int count) {
    return "(SELECT a%d FROM (SELECT 1 AS a0, %s))"
        .formatted(
            count, repeat(0, count, ", ", i -> "a%1$d + a%1$d AS a%2$d".formatted(i, i + 1)));
  }

  public static String repeat(int from, int to, String separator, IntFunction<String> item) {
    return IntStream.range(from, to).mapToObj(item).collect(joining(separator));
  }
}
