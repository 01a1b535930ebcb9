package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * An assertion about each row.
 *
 * @param on the component that it stands on; empty for the record
 * @param name what {@code failed_rules} calls it
 * @param opening its annotation, up to {@code onFail}
 * @param breaks whether a row of a load breaks it
 */
record Rule(String on, String name, String opening, BiPredicate<Row, Integer> breaks) {
  private static final List<String> REGEXES =
      List.of("[a-z]+", "[^'\\\\]*", "k.*|\\d+(\\.\\d)?", "(?:\\{\\{|@|\\w| )*", "\\S{1,3}");

  static Rule of(Link link) {
    return new Rule(
        "",
        link.name() + "_references",
        "@References(" + link.attributes() + ", ",
        (row, load) -> link.applies(row) && link.follow(row, load).isEmpty());
  }

  static Rule check(String name, Formula predicate) {
    return new Rule(
        "",
        name + "_check",
        "@Check(name = \"" + name + "\", sql = " + Quotes.java(predicate.sql()) + ", ",
        (row, load) -> predicate.fails(row));
  }

  /** Takes its bounds from the rows, so that some lie right on them. */
  static Rule about(Dice dice, Column column, List<Row> rows) {
    Type type = column.type();
    List<Object> seen =
        rows.stream().map(row -> row.get(column)).filter(Objects::nonNull).distinct().toList();
    if (seen.isEmpty() || !type.isSortable() || dice.oneIn(5)) {
      return new Rule(
          column.path(),
          column.name() + "_not_null",
          "@NotNull(",
          (row, load) -> row.get(column) == null);
    }
    Object bound = dice.pick(seen);
    String value = "value = " + Quotes.java(type.text(bound));
    if ((type.isNumber() || type.isTime()) && !(type.canBeKey() && dice.oneIn(4))) {
      return dice.oneIn(2)
          ? onValues(column, "Min", value, actual -> Type.compare(actual, bound) >= 0)
          : onValues(column, "Max", value, actual -> Type.compare(actual, bound) <= 0);
    }
    if (type == Scalar.TEXT && dice.oneIn(2)) {
      String regex = dice.pick(REGEXES);
      return onValues(
          column,
          "Matches",
          "value = " + Quotes.java(regex),
          text -> text.toString().matches(regex));
    }
    if (type == Scalar.TEXT && dice.oneIn(2)) {
      long most = bound.toString().codePoints().count();
      return onValues(
          column, "Length", "max = " + most, text -> text.toString().codePoints().count() <= most);
    }
    List<Object> allowed = dice.some(seen, 6);
    return onValues(
        column,
        "OneOf",
        "value = " + Quotes.java(allowed.stream().map(type::text).toList()),
        allowed::contains);
  }

  private static Rule onValues(
      Column column, String annotation, String attribute, Predicate<Object> allows) {
    return new Rule(
        column.path(),
        column.name() + annotation.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
        "@" + annotation + "(" + attribute + ", ",
        (row, load) -> Optional.ofNullable(row.get(column)).filter(allows.negate()).isPresent());
  }
}
