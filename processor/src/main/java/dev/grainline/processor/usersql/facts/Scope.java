package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.usersql.RowScope;
import dev.grainline.processor.usersql.intervals.Cut;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The names that one SELECT can see. */
public final class Scope {
  final @Nullable Scope outer;
  final @Nullable RowScope row;
  final Map<String, VisibleCte> ctes;
  final Input input;

  /** The values that subqueries have taken from these rows, or from those around them. */
  final List<Datum> reached = new ArrayList<>();

  record NamedDatum(String name, Datum datum) {}

  /**
   * A table in the FROM clause.
   *
   * @param qualifiers the catalog and the schema that it is written with, in lower case
   * @param open whether it has columns that are not known
   */
  record Source(List<String> qualifiers, String alias, List<NamedDatum> columns, boolean open) {}

  /**
   * All of a FROM clause.
   *
   * @param star the columns of {@code *}, where USING has merged some
   */
  public record Input(Rows rows, List<Source> sources, List<NamedDatum> star) {
    static Input of(Rows rows, Source source) {
      return new Input(rows, List.of(source), source.columns());
    }

    public static Input none(Rows rows) {
      return new Input(rows, List.of(), List.of());
    }

    Input map(UnaryOperator<Datum> change) {
      UnaryOperator<List<NamedDatum>> each =
          columns ->
              columns.stream()
                  .map(column -> new NamedDatum(column.name(), change.apply(column.datum())))
                  .toList();
      return new Input(
          rows,
          sources.stream()
              .map(
                  source ->
                      new Source(
                          source.qualifiers(),
                          source.alias(),
                          each.apply(source.columns()),
                          source.open()))
              .toList(),
          each.apply(star));
    }

    Input over(Rows others) {
      return new Input(others, sources, star);
    }

    boolean open() {
      return sources.stream().anyMatch(Source::open);
    }
  }

  /** A CTE, and whether anything that is used reads it. */
  public static final class VisibleCte {
    Result result = Result.UNKNOWN;
    final List<VisibleCte> reads = new ArrayList<>();
    List<String> filters = List.of();
    List<Cut> cuts = List.of();
    int readings;
    boolean used;

    /** How many CTEs enclose its body. */
    int depth;

    void use() {
      if (!used) {
        used = true;
        reads.forEach(VisibleCte::use);
      }
    }
  }

  public Scope(
      @Nullable Scope outer, @Nullable RowScope row, Map<String, VisibleCte> ctes, Input input) {
    this.outer = outer;
    this.row = row;
    this.ctes = ctes;
    this.input = input;
  }

  public static Scope top(Rows.Ids ids) {
    return new Scope(null, null, Map.of(), Input.none(new Rows(ids)));
  }

  Scope inner(Input from) {
    return new Scope(this, null, ctes, from);
  }

  Optional<Source> source(String alias) {
    return source(List.of(alias));
  }

  /** Two tables may have one name, and then what stands before it tells which is meant. */
  Optional<Source> source(List<String> name) {
    List<String> qualifiers = qualifiersOf(name);
    List<Source> called =
        input.sources().stream()
            .filter(source -> source.alias().equalsIgnoreCase(name.get(qualifiers.size())))
            .toList();
    return called.stream()
        .filter(source -> source.qualifiers().containsAll(qualifiers))
        .findFirst()
        .or(() -> called.stream().findFirst());
  }

  static List<String> qualifiersOf(List<String> name) {
    return name.subList(0, name.size() - 1).stream()
        .map(part -> part.toLowerCase(Locale.ROOT))
        .toList();
  }

  static Optional<Datum> find(List<NamedDatum> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .map(NamedDatum::datum);
  }

  static List<String> names(List<NamedDatum> columns) {
    return columns.stream().map(NamedDatum::name).filter(name -> !name.isEmpty()).toList();
  }
}
