package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Joining;
import dev.grainline.processor.grain.Marks;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins two inputs. */
record JoinClause(Analysis analysis, Node join, Scope outer) {
  /**
   * @param lateral whether the right side reads values of the left
   */
  Scope.Input of(Scope.Input leftSide, Scope.Input rightSide, boolean lateral) {
    String type = join.text("join_type");
    Scope.Input left =
        type.matches("RIGHT|FULL|OUTER") ? leftSide.map(JoinClause::orNull) : leftSide;
    Scope.Input right =
        type.matches("LEFT|FULL|OUTER") ? rightSide.map(JoinClause::orNull) : rightSide;
    Rows matched = Joining.product(left.rows(), right.rows());
    List<Datum> compared = new ArrayList<>();
    List<Scope.NamedDatum> star = merge(left, right, matched, compared);
    Scope.Input both = new Scope.Input(matched, concat(left.sources(), right.sources()), star);
    Optional<Node> condition = join.child("condition");
    Expressions expressions = new Expressions(analysis, outer.inner(both), List.of());
    condition.ifPresent(on -> Conditions.apply(on, expressions));
    condition.ifPresent(on -> compared.addAll(expressions.of(columnsIn(on).toList())));
    if (join.is("ref_type", "ASOF")) {
      matched.determine(Set.of(left.rows().row()), right.rows().row());
    }
    analysis.understood &=
        !join.is("ref_type", "POSITIONAL") && !(join.is("ref_type", "ASOF") && condition.isEmpty());
    boolean byValues =
        !lateral && condition.filter(on -> on.contains(JoinClause::readsMore)).isEmpty();
    Optional<Set<Integer>> read = byValues ? Optional.of(Datum.ids(compared)) : Optional.empty();
    return switch (type) {
      case "SEMI", "ANTI" -> left;
      case "INNER" -> both;
      case "LEFT" -> both.over(Joining.left(left.rows(), right.rows(), matched, read));
      case "RIGHT" -> both.over(Joining.left(right.rows(), left.rows(), matched, read));
      default -> both.over(Joining.full(left.rows(), right.rows(), matched));
    };
  }

  /** Of values that a join has made equal, the one that is there stands for all. */
  static void noteEither(Rows rows, List<Datum> values, Datum either) {
    Set<Integer> all = Datum.ids(values);
    if (!all.contains(either.id())
        && values.stream()
            .allMatch(value -> !value.isConstant() && rows.determines(Set.of(value.id()), all))) {
      all.forEach(id -> rows.determine(Set.of(either.id()), id, false));
    }
  }

  private static Stream<Node> columnsIn(Node node) {
    return node.is("class", "COLUMN_REF")
        ? Stream.of(node)
        : node.operands().stream().flatMap(JoinClause::columnsIn);
  }

  private static Datum orNull(Datum datum) {
    return datum.with(datum.outline().or(Outline.of(Marks.NULL)).withPins(datum.outline().pins()));
  }

  /** Whether its value follows from more than the columns that it names. */
  private static boolean readsMore(Node node) {
    return node.is("class", "SUBQUERY")
        || node.is("class", "LAMBDA")
        || Functions.VOLATILE.contains(node.function());
  }

  /** The columns of {@code *}. Those of USING and NATURAL are equated, and appear once. */
  private List<Scope.NamedDatum> merge(
      Scope.Input left, Scope.Input right, Rows matched, List<Datum> compared) {
    List<String> using =
        join.is("ref_type", "NATURAL")
            ? Scope.names(left.star()).stream()
                .filter(name -> Scope.find(right.star(), name).isPresent())
                .toList()
            : join.texts("using_columns");
    List<Scope.NamedDatum> star = new ArrayList<>(left.star());
    List<Scope.NamedDatum> rest = new ArrayList<>(right.star());
    for (String name : using) {
      Optional<Datum> ours = Scope.find(left.star(), name);
      Optional<Datum> theirs = Scope.find(right.star(), name);
      if (ours.isEmpty() || theirs.isEmpty()) {
        Scope.Input lacking = ours.isEmpty() ? left : right;
        if (!lacking.open()) {
          analysis.unknown(
              Problem.UNKNOWN_COLUMN,
              name,
              analysis.text.find(name, analysis.offset(join)),
              Scope.names(lacking.star()));
        }
        continue;
      }
      Conditions.equate(matched, ours.get(), theirs.get());
      compared.addAll(List.of(ours.get(), theirs.get()));
      Stream.of(ours.get(), theirs.get()).forEach(side -> analysis.decisive.addAll(side.lineage()));
      analysis.timeline.same(ours.get().id(), theirs.get().id());
      Stream.of(ours.get(), theirs.get())
          .forEach(side -> matched.strata().dropLevels(side, Set.of(Marks.NULL)));
      Datum merged =
          switch (join.text("join_type")) {
            case "RIGHT" -> theirs.get();
            case "FULL", "OUTER" ->
                matched.derive(ours.get().family(), List.of(ours.get(), theirs.get()));
            default -> ours.get();
          };
      analysis.timeline.same(merged.id(), ours.get().id());
      noteEither(matched, List.of(ours.get(), theirs.get()), merged);
      star.replaceAll(
          column ->
              column.name().equalsIgnoreCase(name)
                  ? new Scope.NamedDatum(column.name(), merged)
                  : column);
      rest.removeIf(column -> column.name().equalsIgnoreCase(name));
    }
    return concat(star, rest);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
