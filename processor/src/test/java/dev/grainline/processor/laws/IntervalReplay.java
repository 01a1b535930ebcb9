package dev.grainline.processor.laws;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.text;
import static java.util.Objects.requireNonNull;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.Spelling;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Model;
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
 * Runs lowered models on DuckDB as SQLMesh's scheduler would, and many times faster. {@link
 * IntervalLawIT} holds the two against each other.
 */
final class IntervalReplay implements AutoCloseable {
  private static final SqlDialect DUCKDB = SqlDialect.of(Dialect.DUCKDB);

  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
  private final List<IntervalChain> chains;
  private final Output output;
  private final Map<String, LocalDateTime> loadedUntil = new HashMap<>();

  IntervalReplay(List<IntervalChain> chains, Output output) throws SQLException {
    this.chains = chains;
    this.output = output;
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
          "%s BETWEEN '%s' AND '%s'"
              .formatted(stage.time(), bound(stage, from), bound(stage, to.minusNanos(1000)));
      replace(stage, range, query(stage, from, to));
      from = to;
    }
    loadedUntil.put(stage.name(), until);
  }

  private static String bound(IntervalChain.Stage stage, LocalDateTime time) {
    return stage.time().equals("day") ? time.toLocalDate().toString() : IntervalChain.sql(time);
  }

  private void replace(IntervalChain.Stage stage, String range, String query) throws SQLException {
    execute(
        "DELETE FROM %1$s WHERE %2$s; INSERT INTO %1$s SELECT * FROM (%3$s) WHERE %2$s"
            .formatted(stage.name(), range, query));
  }

  private String file(IntervalChain.Stage stage) {
    return requireNonNull(output.files().get("models/" + stage.name().replace('.', '/') + ".sql"));
  }

  private int setting(IntervalChain.Stage stage, String name) {
    Matcher found = Pattern.compile(name + " ([0-9]+)").matcher(file(stage));
    return found.find() ? Integer.parseInt(found.group(1)) : 0;
  }

  private String query(IntervalChain.Stage stage, LocalDateTime from, LocalDateTime to) {
    Model model =
        output.warehouse().models().stream()
            .filter(any -> any.name().toString().equals(stage.name()))
            .findFirst()
            .orElseThrow();
    Spelling literals = new Literals(from, to.minusNanos(1000));
    Select query = Build.of(DUCKDB, model, rule -> false).steps().get(0).query();
    return new SqlPrinter(DUCKDB::type, hole -> hole.in(literals)).print(requireNonNull(query));
  }

  /** The chains have no variable, macro or file, and no model that reads itself. */
  private record Literals(LocalDateTime first, LocalDateTime last) implements Spelling {
    @Override
    public Expr table(TableName name) {
      return new Expr.Name(name.parts());
    }

    @Override
    public Expr time(Moment moment) {
      LocalDateTime time = moment.edge() == Moment.Edge.START ? first : last;
      return switch (moment.notation()) {
        case DATE_TEXT -> text(time.toLocalDate().toString());
        case DATE -> cast(text(time.toLocalDate().toString()), ColumnType.Scalar.DATE);
        case TIMESTAMP -> cast(text(IntervalChain.sql(time)), ColumnType.Scalar.WALL_CLOCK);
        default -> throw new IllegalArgumentException(moment.toString());
      };
    }

    @Override
    public Expr thisTable() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Expr variable(String name, Expr fallback) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Expr macro(String name) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Expr fileRows(Expr path, FileShape file) {
      throw new UnsupportedOperationException();
    }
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
