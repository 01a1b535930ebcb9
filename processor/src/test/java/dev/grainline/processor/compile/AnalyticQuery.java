package dev.grainline.processor.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One of the queries in {@code fixtures/queries.txt}. */
public record AnalyticQuery(int number, String components, String sql) {
  public static List<AnalyticQuery> all() {
    List<AnalyticQuery> queries = new ArrayList<>();
    Stream.of(Sample.resource("fixtures/queries.txt").split("(?m)^## "))
        .skip(1)
        .map(entry -> entry.split("\n", 2))
        .forEach(entry -> queries.add(new AnalyticQuery(queries.size(), entry[0], entry[1])));
    return queries;
  }

  public String table() {
    return "gold.mart_q" + number;
  }

  /** The record. Its SQL starts on its second line, and is not indented. */
  public String source() {
    return "@Mart @Query(\"\"\"\n"
        + sql
        + "\"\"\") record Q"
        + number
        + "("
        + components
        + ") {}\n";
  }
}
