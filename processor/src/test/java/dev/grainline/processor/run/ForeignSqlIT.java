package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.palantir.javapoet.CodeBlock;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What compiling says of SQL for PostgreSQL and Trino is what those engines say. */
class ForeignSqlIT extends Scenario {
  private static final String COLUMNS =
      "int id, int x, String s, Boolean b, LocalDate day, LocalDateTime ts, @Decimal(precision ="
          + " 10, scale = 2) BigDecimal amount, List<Integer> steps, @Json String doc";
  private static final String TABLES =
      "@Source(\"raw.t\") record T(%s) {} @Entity(from = T.class) record E(@Grain %s) {}\n"
          .formatted(COLUMNS, COLUMNS);

  private record Case(String verdict, String type, String sql) {
    boolean isRight() {
      return verdict.equals("fully") || verdict.equals("partly");
    }
  }

  @Override
  protected void play() {
    if (engine == Engine.DUCKDB) {
      return;
    }
    project.compile(TABLES);
    for (String table : List.of("raw.t", "silver.e")) {
      project.load(
          table,
          "id INT | x INT | s | b BOOLEAN | day DATE | ts TIMESTAMP | amount DECIMAL(10, 2) | steps"
              + " "
              + (engine == Engine.POSTGRES ? "INT[] | doc JSONB" : "ARRAY(INT) | doc"));
    }
    if (engine == Engine.POSTGRES) {
      project.query("ALTER TABLE raw.t ADD PRIMARY KEY (id)");
      project.query("CREATE FUNCTION raw.twice(n BIGINT) RETURNS BIGINT RETURN n * 2");
      project.query("CREATE AGGREGATE raw.total(INT) (SFUNC = int4pl, STYPE = INT)");
    }
  }

  private List<Case> cases() {
    assumeFalse(engine == Engine.DUCKDB);
    return Resources.text("foreign-sql.txt")
        .lines()
        .map(line -> line.split(" → "))
        .filter(parts -> parts[0].equals("all") || parts[0].equals(engine.id()))
        .map(parts -> new Case(parts[1], parts[2], parts[3]))
        .toList();
  }

  @Test
  void compilingGivesTheVerdict() {
    assertThat(
            cases().stream()
                .filter(query -> !verdict(query).contains(query.verdict()))
                .map(query -> query.sql() + " → " + verdict(query))
                .toList())
        .isEmpty();
  }

  @Test
  void theEngineAgrees() {
    assertThat(cases().stream().filter(query -> isTaken(query.sql()) != query.isRight()).toList())
        .isEmpty();
  }

  @Test
  void eachListedFunctionIsOfItsKindAndType() throws IOException {
    assumeFalse(engine == Engine.DUCKDB);
    List<List<String>> overloads =
        engine == Engine.POSTGRES
            ? project.query(
                """
                SELECT proname, CASE WHEN proretset OR provolatile = 'v' THEN 'neither'
                  WHEN prokind = 'a' THEN 'aggregate' ELSE 'scalar' END, format_type(prorettype, NULL)
                FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace
                """)
            : project.query("SHOW FUNCTIONS").stream()
                .map(row -> List.of(row.get(0), row.get(3), row.get(1)))
                .toList();
    Path list =
        Engine.ROOT.resolve(
            "processor/src/main/resources/dev/grainline/processor/usersql/binding/"
                + engine.id()
                + ".txt");
    List<String[]> lines =
        Files.readAllLines(list).stream()
            .filter(line -> line.matches("\\w.*"))
            .map(line -> line.split(":? "))
            .toList();
    List<String> wrong = new ArrayList<>();
    for (String[] line : lines) {
      for (String name : List.of(line).subList(2, line.length)) {
        List<List<String>> own = overloads.stream().filter(row -> row.get(0).equals(name)).toList();
        if (own.isEmpty()
            || !own.stream()
                .allMatch(
                    row -> row.get(1).equals(line[0]) && row.get(2).matches(spellings(line[1])))) {
          wrong.add(name + " " + own);
        }
      }
    }
    assertThat(lines).isNotEmpty();
    assertThat(wrong).isEmpty();
  }

  private static String spellings(String result) {
    return switch (result) {
      case "TEXT" -> "text|varchar.*";
      case "TEXT[]" -> "text\\[]|array\\(varchar.*";
      case "JSON" -> "jsonb?";
      case "BLOB" -> "bytea|varbinary";
      case "DOUBLE" -> "double.*|real";
      case "INTERVAL" -> "interval.*";
      case "TIMESTAMP" -> "timestamp(\\(.\\))?";
      case "TIMESTAMPTZ" -> "timestamp.* with time zone";
      default -> result.matches(".*[?_].*") ? ".*" : Pattern.quote(result.toLowerCase(Locale.ROOT));
    };
  }

  private String verdict(Case query) {
    String record =
        CodeBlock.of(
                "@Mart @Query($S) record Q(@Grain long id, $L v) {}", query.sql(), query.type())
            .toString();
    List<Output> outputs = new ArrayList<>();
    String diagnostics =
        Records.diagnostics(engine.dialect(), Records.sources("", TABLES + record), outputs::add)
            .stream()
            .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
            .collect(joining("\n"));
    return outputs.isEmpty()
        ? diagnostics
        : outputs.get(0).warehouse().models().stream()
            .map(Model::body)
            .filter(Body.FreeQuery.class::isInstance)
            .map(body -> ((Body.FreeQuery) body).sql().checked().name().toLowerCase(Locale.ROOT))
            .collect(joining());
  }

  private boolean isTaken(String sql) {
    try {
      project.query((engine == Engine.TRINO ? "EXPLAIN (TYPE VALIDATE) " : "EXPLAIN ") + sql);
      return true;
    } catch (Refusal refusal) {
      return false;
    }
  }
}
