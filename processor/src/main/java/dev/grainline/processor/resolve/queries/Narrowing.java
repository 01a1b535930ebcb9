package dev.grainline.processor.resolve.queries;

import static dev.grainline.internal.dialect.EngineTrait.DIVIDES_INTEGERS_EXACTLY;

import dev.grainline.Dialect;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.usersql.SqlValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells where the cast of a query's column to its component's type would round unseen. */
public final class Narrowing {
  private Narrowing() {}

  public static Optional<String> of(
      SqlValue value, ColumnType to, List<Relation> read, Dialect dialect) {
    ColumnType from = value.type().orElse(ColumnType.Scalar.UNKNOWN).element();
    ColumnType target = to.element();
    if (!target.isNumber()
        || value.datum().family() == Family.WHOLE
        || (to instanceof ColumnType.ListOf && (from.isInteger() || from.equals(target)))
        || target == ColumnType.Scalar.DOUBLE) {
      return Optional.empty();
    }
    // A product or a quotient has to be rounded somewhere. The digits of its sources need not be.
    int stored =
        stored(value, read).stream()
            .mapToInt(type -> type.isFloating() ? 1 : type.scale())
            .max()
            .orElse(0);
    boolean rounds;
    if (target == ColumnType.Scalar.FLOAT) {
      rounds =
          Conversions.fault(from, target, false).isPresent()
              && (!from.isFloating() || stored(value, read).contains(from));
    } else if (from instanceof ColumnType.Decimal decimal) {
      rounds = target.scale() < Math.min(decimal.scale(), Math.max(stored, 1));
    } else if (stored(value, read).contains(from)
        && value.datum().lineage().contains(value.datum().trace().formula())) {
      rounds = true;
    } else {
      boolean fractional =
          from.isFloating()
              && (DIVIDES_INTEGERS_EXACTLY.on(dialect)
                  || stored > 0
                  || value.datum().amount().additivity() == Additivity.AVERAGE);
      rounds =
          target.scale() == 0
              && (fractional
                  || (from.isUnknown() && stored > 0 && value.datum().family() == Family.DECIMAL));
    }
    return Optional.of(
            "The SQL gives "
                + (value.typeName().isEmpty() ? "a fraction" : value.typeName())
                + ", which "
                + to.label()
                + " would round. Use a type that holds it, or round in the SQL.")
        .filter(cause -> rounds && !isRounded(value, target));
  }

  private static boolean isRounded(SqlValue value, ColumnType target) {
    Matcher digits =
        Pattern.compile("(?s)(?:round|trunc)\\(.*,([0-9]{1,2})\\(\\)\\)")
            .matcher(value.datum().trace().formula());
    return digits.matches() && Integer.parseInt(digits.group(1)) <= target.scale();
  }

  /** The types of the columns that the value is computed from. */
  private static List<ColumnType> stored(SqlValue value, List<Relation> read) {
    return read.stream()
        .flatMap(
            relation ->
                relation.columns().stream()
                    .filter(
                        column ->
                            value
                                .datum()
                                .lineage()
                                .contains(relation.name() + "." + column.name())))
        .map(
            column ->
                column.type() instanceof ColumnType.Native own
                    ? own.standIn().element()
                    : column.type().element())
        .toList();
  }
}
