package dev.grainline.processor.cli;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.jdbc.PlanRows;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.Misread;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.ConditionText;
import dev.grainline.internal.planner.Placeholder;
import dev.grainline.internal.planner.PlanText;
import dev.grainline.internal.planner.Planned;
import dev.grainline.internal.planner.Planner;
import dev.grainline.processor.importer.Database;
import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.runtime.MetricRequestException;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "query", description = "Print the SQL for some metrics, or with --on its rows.")
final class QueryCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private SourceOptions sources = new SourceOptions();

  @Option(
      names = "--metrics",
      paramLabel = "NAME",
      split = ",",
      required = true,
      description = "The metrics.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "NAME",
      split = ",",
      description = "The dimensions, such as time.month or customer.segment.")
  private List<String> dimensions = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "Such as \"time.year = '2024-01-01' AND revenue > 100\".")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--order-by",
      paramLabel = "NAME",
      split = ",",
      description = "Metrics or dimensions; DESC may follow each.")
  private List<String> order = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "The most rows.")
  private @Nullable Integer limit;

  @Option(names = "--fill-periods", description = "Add the periods that have no rows.")
  private boolean fillPeriods;

  @Option(names = "--from-detail", description = "Read no mart.")
  private boolean fromDetail;

  @Option(
      names = "--environment",
      paramLabel = "NAME",
      description = "Read a SQLMesh environment, not production.")
  private String environment = "";

  @Option(
      names = "--on",
      paramLabel = "DATABASE",
      description = "A DuckDB file or a JDBC URL. The password comes from GRAINLINE_PASSWORD.")
  private @Nullable String database;

  @Option(names = "--user", paramLabel = "NAME", description = "The database's user.")
  private @Nullable String user;

  @Override
  public Integer call() throws IOException, Refusal {
    CommandLine command = spec.commandLine();
    Workload workload = sources.workload(command);
    Ask ask = ask();
    MetricModel model = ProjectOptions.shown(command, Commands.metrics(workload));
    Planned planned;
    try {
      planned = Planner.plan(model, ask);
    } catch (MetricRequestException refusal) {
      throw new Refusal(String.valueOf(refusal.getMessage()));
    }
    planned.explanation().forEach(command.getErr()::println);
    if (database == null) {
      command.getOut().println(PlanText.inline(model, planned, environment) + ";");
      return Main.FINE;
    }
    Database on =
        new Database(
            database.startsWith("jdbc:") ? database : Database.DUCKDB + database,
            user,
            workload.classPath());
    if (on.dialect().filter(engine -> engine != model.dialect()).isPresent()) {
      throw new Refusal(
          "The SQL is for "
              + model.dialect()
              + ", and --on names "
              + on.dialect().orElseThrow()
              + ". Name the project's own database, or say --dialect.");
    }
    List<Map<String, @Nullable Object>> rows =
        on.read(new Fetch(planned, PlanText.bound(model, planned, environment)));
    command.getOut().println(line(planned.columns().stream().map(Planned.Yield::name)));
    rows.forEach(row -> command.getOut().println(line(row.values().stream())));
    return Main.FINE;
  }

  /** As a lambda it would be a method of the command, which must load on a Java without JDBC. */
  private record Fetch(Planned planned, PlanText statement)
      implements Database.Visit<List<Map<String, @Nullable Object>>> {
    @Override
    public List<Map<String, @Nullable Object>> on(Connection connection) throws SQLException {
      return PlanRows.fetch(connection, planned, statement);
    }
  }

  private Ask ask() {
    Ask ask = Ask.of(metrics).by(dimensions);
    for (String text : conditions) {
      try {
        Condition<Object> condition = ConditionText.parse(text);
        if (condition
            .tests()
            .flatMap(test -> test.values().stream())
            .anyMatch(Placeholder.class::isInstance)) {
          throw new ParameterException(
              spec.commandLine(), "--where takes no parameters. Write the values.");
        }
        ask = ask.filtered(Ask.Stage.WHERE, condition);
      } catch (Misread fault) {
        throw new ParameterException(
            spec.commandLine(), "--where " + text + ": " + fault.getMessage());
      }
    }
    for (String key : order) {
      ask = ask.ordered(Ask.Sort.parse(key));
    }
    ask = limit == null ? ask : ask.limited(limit);
    ask = fillPeriods ? ask.with(Ask.Option.FILL_PERIODS) : ask;
    return fromDetail ? ask.with(Ask.Option.FROM_DETAIL) : ask;
  }

  /** As CSV, in which NULL is nothing and empty text is two quotes. */
  private static String line(Stream<? extends @Nullable Object> values) {
    return values
        .map(
            value -> {
              String text =
                  value instanceof BigDecimal number
                      ? number.toPlainString()
                      : Objects.toString(value, "");
              return value == null || text.matches("[^\",\\r\\n]+")
                  ? text
                  : '"' + text.replace("\"", "\"\"") + '"';
            })
        .collect(joining(","));
  }
}
