package dev.grainline.processor.laws;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs emitted models on DuckDB as SQLMesh's scheduler would, and many times faster. {@link
 * IntervalLawIT} holds the two against each other.
 */
final class IntervalReplay implements AutoCloseable {
  private static final Pattern MACRO = Pattern.compile("@(start|end)_(\\w+)");

  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
  private final List<IntervalChain> chains;
  private final Map<String, String> files;
  private final Map<String, LocalDateTime> loadedUntil = new HashMap<>();

  IntervalReplay(List<IntervalChain> chains, Map<String, String> files) throws SQLException {
    this.chains = chains;
    this.files = files;
    execute("SET TimeZone = 'America/New_York'; SET threads = 1; CREATE SCHEMA laws");
    execute(String.join("; ", IntervalChain.sources(chains)));
    for (IntervalChain.Stage stage : stages()) {
      String what = stage.storage() == IntervalChain.Storage.VIEW ? "VIEW " : "TABLE ";
      String query = query(stage, IntervalChain.START, IntervalChain.START);
      execute("CREATE " + what + stage.name() + " AS " + query);
    }
  }

  private List<IntervalChain.Stage> stages() {
    return chains.stream().flatMap(chain -> chain.stages().stream()).toList();
  }

  void run(LocalDateTime time) throws SQLException {
    execute(IntervalChain.clock(time));
    for (IntervalChain.Stage stage : stages()) {
      LocalDateTime until = stage.schedule().loadedUntil(time);
      if (stage.storage() == IntervalChain.Storage.BY_TIME) {
        // SQLMesh waits for the length of an interval, also where the start is in the middle of
        // one.
        if (stage.schedule().unit != ChronoUnit.MONTHS
            || !time.isBefore(IntervalChain.START.plusDays(28))) {
          loadIntervals(stage, until);
        }
      } else if (stage.storage() == IntervalChain.Storage.FULL
          && !until.equals(loadedUntil.put(stage.name(), until))) {
        replace(stage, "TRUE", query(stage, until, until));
      }
    }
  }

  private void loadIntervals(IntervalChain.Stage stage, LocalDateTime until) throws SQLException {
    ChronoUnit unit = stage.schedule().unit;
    LocalDateTime first = stage.schedule().floor(IntervalChain.START);
    LocalDateTime missing = loadedUntil.getOrDefault(stage.name(), first);
    if (!missing.isBefore(until)) {
      return;
    }
    int batch = setting(stage, "batch_size");
    LocalDateTime from =
        Collections.max(List.of(first, missing.minus(setting(stage, "lookback"), unit)));
    while (from.isBefore(until)) {
      LocalDateTime to =
          batch == 0 ? until : Collections.min(List.of(until, from.plus(batch, unit)));
      String range =
          stage.time().equals("day")
              ? "day BETWEEN @start_date AND @end_date"
              : "ts BETWEEN @start_dtntz AND @end_dtntz";
      replace(stage, render(range, from, to), query(stage, from, to));
      from = to;
    }
    loadedUntil.put(stage.name(), until);
  }

  private void replace(IntervalChain.Stage stage, String range, String query) throws SQLException {
    execute(
        "DELETE FROM %1$s WHERE %2$s; INSERT INTO %1$s SELECT * FROM (%3$s) WHERE %2$s"
            .formatted(stage.name(), range, query));
  }

  private String file(IntervalChain.Stage stage) {
    return requireNonNull(files.get("models/" + stage.name().replace('.', '/') + ".sql"));
  }

  private int setting(IntervalChain.Stage stage, String name) {
    Matcher found = Pattern.compile(name + " ([0-9]+)").matcher(file(stage));
    return found.find() ? Integer.parseInt(found.group(1)) : 0;
  }

  private String query(IntervalChain.Stage stage, LocalDateTime from, LocalDateTime to) {
    String file = file(stage);
    return render(file.substring(file.indexOf("\n);\n") + 4, file.lastIndexOf(';')), from, to);
  }

  private static String render(String sql, LocalDateTime from, LocalDateTime to) {
    return MACRO
        .matcher(sql)
        .replaceAll(
            macro -> {
              LocalDateTime time = macro.group(1).equals("start") ? from : to.minusNanos(1000);
              return switch (macro.group(2)) {
                case "ds" -> "'" + time.toLocalDate() + "'";
                case "date" -> "CAST('" + time.toLocalDate() + "' AS DATE)";
                case "dtntz" -> "CAST('" + IntervalChain.sql(time) + "' AS TIMESTAMP)";
                default -> throw new IllegalArgumentException(macro.group());
              };
            });
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** A query for one text that stands for all the rows of another. */
  static String digest(String query) {
    return "SELECT coalesce(string_agg(CAST(r AS TEXT), chr(10) ORDER BY CAST(r AS TEXT)), '') FROM"
        + " ("
        + query
        + ") AS r";
  }

  String rows(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(digest(query))) {
      result.next();
      return result.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
