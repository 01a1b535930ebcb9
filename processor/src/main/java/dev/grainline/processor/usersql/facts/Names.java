package dev.grainline.processor.usersql.facts;

import static dev.grainline.internal.dialect.EngineTrait.FOLDS_BARE_NAMES;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.RowScope;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Resolves the column names of one SELECT. */
final class Names {
  /** Keywords that DuckDB's parser hands on as if they were columns. */
  private static final Set<String> NILADIC =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_user",
          "session_user",
          "user",
          "current_role",
          "current_schema",
          "current_catalog");

  private final Analysis analysis;
  private final Scope scope;
  private final Function<String, Optional<Datum>> aliases;

  Names(Analysis analysis, Scope scope, Function<String, Optional<Datum>> aliases) {
    this.analysis = analysis;
    this.scope = scope;
    this.aliases = aliases;
  }

  Datum resolve(List<String> name, int offset) {
    Optional<Datum> found =
        in(scope, name, offset)
            .or(() -> name.size() == 1 ? aliases.apply(name.get(0)) : Optional.empty());
    for (Scope outer = scope.outer; found.isEmpty() && outer != null; outer = outer.outer) {
      found = in(outer, name, offset);
      if (found.isPresent()) {
        give(found.get(), outer);
      }
    }
    if (found.isPresent()) {
      analysis.columnsRead.addAll(found.get().lineage());
      if (FOLDS_BARE_NAMES.on(analysis.dialect)) {
        checkCase(name, offset);
      }
      return found.get();
    }
    boolean keyword = name.size() == 1 && NILADIC.contains(name.get(0).toLowerCase(Locale.ROOT));
    if (keyword) {
      return rows()
          .derive(
              name.get(0).equalsIgnoreCase("current_date") ? Family.DATE : Family.OTHER, List.of());
    }
    report(name, offset);
    return rows().own(Family.OTHER, "", Trace.NONE);
  }

  /** DuckDB ignores case. PostgreSQL folds a bare name to lower case, and then compares exactly. */
  private void checkCase(List<String> name, int offset) {
    String column = name.get(name.size() - 1);
    Token token = analysis.text.namePart(offset, name.size() - 1);
    String meant = token.type() == Token.Type.QUOTED ? column : column.toLowerCase(Locale.ROOT);
    List<String> spellings =
        analysis.tables.stream()
            .flatMap(use -> use.relation().readableColumns().stream())
            .map(known -> known.name())
            .filter(column::equalsIgnoreCase)
            .toList();
    boolean aliased =
        IntStream.range(0, analysis.text.code().size())
            .anyMatch(
                i ->
                    analysis.text.is(i - 1, "as")
                        && analysis
                            .text
                            .code()
                            .get(i)
                            .text()
                            .replace("\"", "")
                            .equalsIgnoreCase(column));
    if (scope.row == null && !spellings.isEmpty() && !spellings.contains(meant) && !aliased) {
      analysis.errors.add(
          Finding.of(
              Problem.UNKNOWN_COLUMN,
              analysis.text.at(token.start()),
              meant,
              " "
                  + EngineProfile.of(analysis.dialect).title()
                  + " reads a name in lower case unless it is quoted. Write "
                  + Quoting.identifier(spellings.get(0))
                  + "."));
    }
  }

  private Optional<Datum> in(Scope where, List<String> name, int offset) {
    if (where.row != null) {
      RowScope.Lookup whole = where.row.lookUp(name);
      // What follows a column of the engine's own type is a member of it.
      int length =
          whole instanceof RowScope.Missing missing && missing.index() > 0
              ? missing.index()
              : name.size();
      boolean isMember = length < name.size();
      if (!((isMember ? where.row.lookUp(name.subList(0, length)) : whole)
              instanceof RowScope.Found found)
          || (isMember && !(found.derivation().to() instanceof ColumnType.Native))) {
        return Optional.empty();
      }
      analysis.rowUses.add(
          new Analysis.RowUse(offset, analysis.text.namePart(offset, length - 1).end(), found));
      return Optional.of(
          isMember ? where.row.rows().derive(Family.OTHER, List.of(found.datum())) : found.datum());
    }
    // The table may follow a schema and a catalog; whatever follows the column is a field of it.
    for (int table = 0; table + 1 < name.size(); table++) {
      Optional<Scope.Source> source = where.source(name.subList(0, table + 1));
      int column = table + 1;
      Optional<Datum> datum =
          source.flatMap(known -> Scope.find(known.columns(), name.get(column)));
      if (datum.isPresent()) {
        return Optional.of(field(where, datum.get(), column + 1 < name.size()));
      }
    }
    Optional<Datum> column = Scope.find(where.input.star(), name.get(0));
    if (column.isPresent() && (name.size() == 1 || where.source(name.get(0)).isEmpty())) {
      return Optional.of(field(where, column.get(), name.size() > 1));
    }
    return where
        .source(name.get(0))
        .filter(source -> name.size() == 1)
        .map(
            source ->
                where
                    .input
                    .rows()
                    .derive(
                        Family.OTHER,
                        source.columns().stream().map(Scope.NamedDatum::datum).toList()));
  }

  private static Datum field(Scope where, Datum column, boolean nested) {
    return nested ? where.input.rows().derive(Family.OTHER, List.of(column)) : column;
  }

  /** A value of an enclosing query does not change while this one runs. */
  private void give(Datum value, Scope owner) {
    for (Scope inner = scope; inner.outer != null && !inner.equals(owner); inner = inner.outer) {
      inner.input.rows().give(value.id());
      inner.outer.reached.add(value);
    }
  }

  private void report(List<String> name, int offset) {
    List<String> columns = new ArrayList<>();
    List<String> tables = new ArrayList<>();
    boolean open = false;
    for (Scope where = scope; where != null; where = where.outer) {
      if (where.row != null && where.row.lookUp(name) instanceof RowScope.Missing missing) {
        if (missing.index() > 0) {
          unknownColumn(name, missing.index(), offset, missing.candidates());
          return;
        }
        columns.addAll(missing.candidates());
        tables.addAll(missing.candidates());
      }
      Optional<Scope.Source> source =
          name.size() > 1 ? where.source(name.subList(0, name.size() - 1)) : Optional.empty();
      if (source.isPresent()) {
        if (!source.get().open()) {
          unknownColumn(name, name.size() - 1, offset, Scope.names(source.get().columns()));
        }
        return;
      }
      open |= where.input.open();
      columns.addAll(Scope.names(where.input.star()));
      where.input.sources().forEach(known -> tables.add(known.alias()));
    }
    if (open) {
      analysis.understood = false;
    } else if (name.size() == 1) {
      unknownColumn(name, 0, offset, columns);
    } else {
      analysis.unknown(Problem.UNKNOWN_TABLE, name.get(0), offset, tables);
    }
  }

  private void unknownColumn(List<String> name, int part, int offset, List<String> candidates) {
    analysis.unknown(
        Problem.UNKNOWN_COLUMN,
        name.get(part),
        analysis.text.namePart(offset, part).start(),
        candidates);
  }

  private Rows rows() {
    return scope.input.rows();
  }
}
