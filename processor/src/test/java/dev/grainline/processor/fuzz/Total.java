package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An aggregate component, and its value for a group of input rows. */
record Total(Field field, Function<List<Row>, @Nullable Object> of) {

  private Total(Column column, String annotation, Function<List<Row>, @Nullable Object> of) {
    this(Field.of(column, annotation, row -> row.get(column)), of);
  }

  static Total draw(Dice dice, Names names, Input input) {
    Column from = dice.pick(input.columns());
    Type type = from.type();
    Function<List<Row>, Stream<Object>> values =
        rows -> rows.stream().map(row -> row.get(from)).filter(Objects::nonNull);
    if (type.isNumber() && !dice.oneIn(4)) {
      Type wide =
          type.is(Scalar.SHORT, Scalar.INT)
              ? Scalar.LONG
              : type.canBeKey()
                  ? new Type.Decimal(38, type instanceof Type.Decimal exact ? exact.scale() : 0)
                  : Scalar.DOUBLE;
      return new Total(
          names.column(wide),
          "@Sum(" + Quotes.java(from.path()) + ") ",
          rows ->
              values
                  .apply(rows)
                  .map(value -> new BigDecimal(value.toString()))
                  .reduce(BigDecimal::add)
                  .map(sum -> as(wide, sum))
                  .orElse(null));
    }
    if (!from.sql().isEmpty() && (type.isNumber() || type.isTime())) {
      return new Total(
          names.column(type),
          "@Aggregate(" + Quotes.java("max(" + from.sql() + ")") + ") ",
          rows -> values.apply(rows).max(Type::compare).orElse(null));
    }
    if (!from.sql().isEmpty() && type.canBeKey() && dice.oneIn(2)) {
      return new Total(
          names.column(Scalar.LONG),
          "@Aggregate(" + Quotes.java("count(DISTINCT " + from.sql() + ")") + ") ",
          rows -> values.apply(rows).distinct().count());
    }
    return new Total(names.column(Scalar.LONG), "@Count ", rows -> (long) rows.size());
  }

  private static Object as(Type type, BigDecimal sum) {
    if (type == Scalar.LONG) {
      return sum.longValueExact();
    }
    return type == Scalar.DOUBLE ? (Object) sum.doubleValue() : sum;
  }
}
