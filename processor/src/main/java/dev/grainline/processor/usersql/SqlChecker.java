package dev.grainline.processor.usersql;

import static dev.grainline.internal.dialect.EngineTrait.TAKES_TABLES_AS_TEXT;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.ColumnsRead;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.binding.Engine;
import dev.grainline.processor.usersql.text.EngineNames;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.TableCalls;
import dev.grainline.processor.usersql.text.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks users' SQL. DuckDB starts on first use, so a project without SQL never loads it. */
public final class SqlChecker implements AutoCloseable {

  private final Settings settings;
  private final Misprints misprints;
  private final Findings findings;
  private @Nullable Engine engine;
  private boolean unavailable;

  public SqlChecker(Settings settings, Misprints misprints, Findings findings) {
    this.misprints = misprints;
    this.settings = settings;
    this.findings = findings;
  }

  /** Empty after an error, which is reported. */
  public Optional<CheckedSql> query(Written sql, SqlContext context) {
    return check(sql, context, false, Inspection::query);
  }

  /** Empty after an error, which is reported. */
  public Optional<CheckedSql> expression(
      Written sql, SqlContext context, RowScope row, Purpose purpose) {
    return check(sql, context, true, inspection -> inspection.expression(row, purpose))
        .filter(checked -> !(purpose instanceof Purpose.OfTest) || isPredicate(checked, sql));
  }

  private boolean isPredicate(CheckedSql checked, Written sql) {
    SqlValue value = checked.columns().get(0);
    boolean fits =
        value
            .type()
            .filter(type -> type == ColumnType.Scalar.BOOLEAN || type.isUnknown())
            .isPresent();
    if (!fits) {
      findings.add(
          Problem.SQL_ERROR,
          sql.origin().atOffset(0),
          "A predicate is true or false, and this gives "
              + value.typeName()
              + ". Compare it with something.");
    }
    return fits;
  }

  /** The text as it is, but for schema prefixes, the defaults of variables and misprints. */
  public UserSql unchecked(Written sql, SqlContext.KnownTables catalog) {
    SqlText text = text(sql);
    List<Emission.TableText> names = new ArrayList<>();
    Set<TableName> tables = new LinkedHashSet<>();
    List<Token> code = text.code();
    for (int i = 0; i + 2 < code.size(); i++) {
      if (text.is(i + 1, ".") && !text.is(i - 1, ".")) {
        List<String> parts =
            IntStream.of(i, i + 2, i + 4)
                .limit(text.is(i + 3, ".") && i + 4 < code.size() ? 3 : 2)
                .mapToObj(at -> code.get(at).name())
                .toList();
        int offset = code.get(i).start();
        // Three names are a catalog's table, or a table's column.
        Stream.of(parts, parts.subList(0, 2))
            .map(TableName::of)
            .flatMap(
                written ->
                    catalog
                        .find(written, text.at(offset))
                        .map(relation -> new Analysis.TableUse(written, relation, offset))
                        .stream())
            .findFirst()
            .ifPresent(
                use -> {
                  tables.add(use.relation().name());
                  names.add(Emission.TableText.of(text, use));
                });
      }
    }
    return new UserSql(
        Emission.parts(text, settings, List.of(), misprints(text), List.of(), names),
        List.copyOf(tables),
        ColumnsRead.UNKNOWN,
        UserSql.Checked.NOT,
        Set.of());
  }

  /** A pre- or post-statement, with the defaults of variables and without a final semicolon. */
  public UserSql statement(Written sql) {
    SqlText text = text(sql);
    return new UserSql(
        Emission.parts(text, settings, List.of(), misprints(text), List.of(), List.of()),
        List.of(),
        ColumnsRead.UNKNOWN,
        UserSql.Checked.NOT,
        Set.of());
  }

  /** What DuckDB makes of the type; empty if it does not start, which SQL then reports. */
  public Optional<Engine.BoundType> type(ColumnType.Native type) {
    try {
      return Optional.of(engine().bind(type));
    } catch (SQLException e) {
      return Optional.empty();
    }
  }

  /** Whether the text uses the start or the end of the interval. */
  public static boolean usesInterval(Written sql) {
    return Token.split(sql.value()).stream().anyMatch(Macros::isIntervalBound);
  }

  private Engine engine() throws SQLException {
    if (engine == null) {
      engine = new Engine(settings.dialect());
    }
    return engine;
  }

  private SqlText text(Written sql) {
    return new SqlText(TAKES_TABLES_AS_TEXT.on(settings.dialect()) ? TableCalls.inlined(sql) : sql);
  }

  private List<Rewrite.Splice> misprints(SqlText text) {
    return misprints.corrections(text, settings.dialect());
  }

  private interface Examination {
    Optional<CheckedSql> run(Inspection inspection) throws SQLException;
  }

  private Optional<CheckedSql> check(
      Written sql, SqlContext context, boolean isExpression, Examination step) {
    if (!sql.isStorable()) {
      // That is reported for every annotation.
      return Optional.empty();
    }
    SqlText text = text(sql);
    boolean tooLong = sql.value().length() > Limit.SQL_LENGTH.most();
    if (tooLong || text.deepestNesting() > Limit.SQL_NESTING.most()) {
      findings.add((tooLong ? Limit.SQL_LENGTH : Limit.SQL_NESTING).exceededAt(sql.origin()));
      return Optional.empty();
    }
    Optional<Finding> refusal =
        Optional.of(text)
            .filter(unused -> TAKES_TABLES_AS_TEXT.on(settings.dialect()))
            .flatMap(TableCalls::error)
            .or(
                () ->
                    EngineNames.tooLong(text, isExpression, EngineProfile.of(settings.dialect())));
    if (refusal.isPresent()) {
      findings.add(refusal.get());
      return Optional.empty();
    }
    Macros macros = new Macros(text, context, settings, findings);
    if (!macros.valid() || unavailable) {
      return Optional.empty();
    }
    try {
      return step.run(
          new Inspection(text, macros, context, engine(), settings, misprints, findings));
    } catch (SQLException e) {
      unavailable = engine == null;
      findings.add(
          unavailable ? Problem.SQL_ENGINE : Problem.SQL_ERROR,
          sql.origin(),
          String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    try {
      if (engine != null) {
        engine.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException("An in-memory DuckDB did not close", e);
    }
  }
}
