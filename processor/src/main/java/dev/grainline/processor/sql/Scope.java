package dev.grainline.processor.sql;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one SELECT can see. */
final class Scope {
  final @Nullable Scope outer;
  final @Nullable RowScope row;
  final Map<String, Cte> ctes;
  final Input input;

  /** Whether a subquery has used one of these names. */
  boolean reachedFromInside;

  record Named(String name, Datum datum) {}

  /** A table in the FROM clause. If it is open, not all its columns are known. */
  record Source(String alias, List<Named> columns, boolean open) {}

  /** The key and the validity columns of an SCD2 table in the FROM clause. */
  record Versions(Set<Integer> key, int from, int to, int row) {}

  /**
   * All of a FROM clause.
   *
   * @param star the columns of {@code *}, where USING has merged some
   */
  record Input(Rows rows, List<Source> sources, List<Named> star, List<Versions> versions) {
    static Input of(Rows rows, Source source) {
      return new Input(rows, List.of(source), source.columns(), List.of());
    }

    static Input none(Rows rows) {
      return new Input(rows, List.of(), List.of(), List.of());
    }

    boolean open() {
      return sources.stream().anyMatch(Source::open);
    }
  }

  /** A CTE, and whether anything that is used reads it. */
  static final class Cte {
    Result result = Result.UNKNOWN;
    final List<Cte> reads = new ArrayList<>();
    boolean used;

    /** How many CTEs enclose its body. */
    int depth;

    void use() {
      if (!used) {
        used = true;
        reads.forEach(Cte::use);
      }
    }
  }

  Scope(@Nullable Scope outer, @Nullable RowScope row, Map<String, Cte> ctes, Input input) {
    this.outer = outer;
    this.row = row;
    this.ctes = ctes;
    this.input = input;
  }

  static Scope top(Rows.Ids ids) {
    return new Scope(null, null, Map.of(), Input.none(new Rows(ids)));
  }

  Scope inner(Input from) {
    return new Scope(this, null, ctes, from);
  }

  Optional<Source> source(String alias) {
    return input.sources().stream()
        .filter(source -> source.alias().equalsIgnoreCase(alias))
        .findFirst();
  }

  static Optional<Datum> find(List<Named> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .map(Named::datum);
  }

  static List<String> names(List<Named> columns) {
    return columns.stream().map(Named::name).filter(name -> !name.isEmpty()).toList();
  }
}
