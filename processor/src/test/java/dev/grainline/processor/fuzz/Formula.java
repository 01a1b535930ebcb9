package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.Engine;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** SQL that every engine reads alike, and the same in Java. */
record Formula(String sql, Type type, Function<Row, @Nullable Object> value) {

  static Formula of(Column column) {
    return new Formula(column.sql(), column.type(), row -> row.get(column));
  }

  static Formula expression(Dice dice, List<Column> columns, List<Row> rows, Engine engine) {
    Column column = dice.pick(columns, usable -> !usable.sql().isEmpty());
    Formula plain = of(column);
    String text = new Samples(dice).text();
    if (column.type() == Scalar.TEXT && !dice.oneIn(3)) {
      return dice.oneIn(3)
          ? plain.then("length(", ")", Scalar.LONG, value -> value.toString().codePoints().count())
          : plain.then("", " || " + Quotes.sql(text), Scalar.TEXT, value -> value + text);
    }
    if (column.type().is(Scalar.SHORT, Scalar.INT) && dice.oneIn(2)) {
      return plain.then(
          "abs(CAST(", " AS BIGINT)) * 2", Scalar.LONG, value -> Math.abs((Long) value) * 2);
    }
    Formula condition = predicate(dice, columns, rows, engine);
    return dice.oneIn(3)
        ? condition
        : new Formula(
            "CASE WHEN " + condition.sql + " THEN " + column.sql() + " END",
            column.type() instanceof Type.Choice ? Scalar.TEXT : column.type(),
            row -> condition.holds(row) ? row.get(column) : null);
  }

  static Formula predicate(Dice dice, List<Column> columns, List<Row> rows, Engine engine) {
    if (dice.oneIn(5)) {
      Formula left = predicate(dice, columns, rows, engine);
      Formula right = predicate(dice, columns, rows, engine);
      return new Formula(
          left.sql + " OR " + right.sql,
          Scalar.BOOLEAN,
          row ->
              left.holds(row) || right.holds(row)
                  ? Boolean.TRUE
                  : left.fails(row) && right.fails(row) ? Boolean.FALSE : null);
    }
    Column column = dice.pick(columns, usable -> !usable.sql().isEmpty());
    Type type = column.type();
    Object bound = rows.isEmpty() ? null : dice.pick(rows).get(column);
    if (bound == null || !type.isSortable() || dice.oneIn(4)) {
      return new Formula(
          column.sql() + " IS NOT NULL", Scalar.BOOLEAN, row -> row.get(column) != null);
    }
    String literal = type == Scalar.TEXT ? Quotes.sql((String) bound) : type.literal(bound, engine);
    return (type.isNumber() || type.isTime()) && dice.oneIn(2)
        ? of(column)
            .then("", " >= " + literal, Scalar.BOOLEAN, value -> Type.compare(value, bound) >= 0)
        : of(column).then("", " <> " + literal, Scalar.BOOLEAN, value -> !value.equals(bound));
  }

  boolean holds(Row row) {
    return Objects.equals(value.apply(row), true);
  }

  /** NULL neither holds nor fails. */
  boolean fails(Row row) {
    return Objects.equals(value.apply(row), false);
  }

  /** An operation that gives NULL for NULL. */
  Formula then(String before, String after, Type result, UnaryOperator<Object> operation) {
    return new Formula(
        before + sql + after,
        result,
        row -> Optional.ofNullable(value.apply(row)).map(operation).orElse(null));
  }
}
