package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.fuzz.Declaration.Component;
import dev.grainline.processor.fuzz.Field.Output;
import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.Engine;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Draws the components of a model that maps its input. */
record Mappings(Dice dice, Names names, Input input, Engine engine) {

  /** The value unchanged. */
  Field copy(Column from) {
    return mapped(from, from.type(), "", value -> value, null);
  }

  Field any() {
    Column from = dice.pick(input.columns());
    int choice = dice.between(0, 9);
    if (choice == 0) {
      Formula formula = Formula.expression(dice, input.columns(), input.loads().get(0), engine);
      return Field.of(
          names.column(formula.type()),
          "@Sql(" + Quotes.java(formula.sql()) + ") ",
          formula.value());
    }
    if (choice < 3 && from.type().is(Scalar.DATE, Scalar.INSTANT, Scalar.ZONED)) {
      return dateRole(from);
    }
    if (choice < 5 && !input.table().links().isEmpty()) {
      return flattened(dice.pick(input.table().links()));
    }
    Spelling spelling = from.spelling();
    if (spelling != null) {
      return withDefault(from, spelling.type(), spelling.cleanups(), spelling::read);
    }
    return choice < 4 ? copy(from) : from.type() == Scalar.TEXT ? cleaned(from) : converted(from);
  }

  /** Tells the inputs of a union apart. */
  Field origin() {
    return Field.of(
        names.column(Scalar.TEXT),
        input.tables().stream()
            .map(
                table -> "@Sql(value = \"'%1$s'\", source = %1$s.class) ".formatted(table.record()))
            .collect(joining()),
        row -> row.get(Input.ORIGIN));
  }

  private Field cleaned(Column from) {
    boolean trim = dice.oneIn(2);
    String casing = dice.pick(List.of("", "@Lower ", "@Upper "));
    UnaryOperator<String> clean =
        text -> {
          String trimmed = trim ? text.replaceAll("^[\\s\u00A0]+|[\\s\u00A0]+\\z", "") : text;
          return casing.isEmpty()
              ? trimmed
              : casing.equals("@Lower ")
                  ? trimmed.toLowerCase(Locale.ROOT)
                  : trimmed.toUpperCase(Locale.ROOT);
        };
    Object seen = dice.pick(input.loads().get(0)).get(from);
    String missing = seen == null || dice.oneIn(2) ? null : clean.apply((String) seen);
    return withDefault(
        from,
        Scalar.TEXT,
        (missing == null ? "" : "@NullIf(" + Quotes.java(missing) + ") ")
            + casing
            + (trim ? "@Trim " : ""),
        value ->
            Optional.of(clean.apply((String) value))
                .filter(text -> !text.equals(missing))
                .orElse(null));
  }

  private Field converted(Column from) {
    Type type = from.type();
    // Text inside a document is passed on as it is written there.
    if (type.canBeKey() && !from.sql().isEmpty() && dice.oneIn(4)) {
      return withDefault(from, Scalar.TEXT, "", type::text);
    }
    if (type.isWhole()) {
      return dice.oneIn(2)
          ? withDefault(from, Scalar.LONG, "", value -> value)
          : withDefault(
              from,
              new Type.Decimal(21, 2),
              "",
              value -> BigDecimal.valueOf((Long) value).setScale(2));
    }
    if (type instanceof Type.Decimal exact && exact.precision() < 36) {
      return withDefault(
          from,
          new Type.Decimal(exact.precision() + 2, exact.scale() + 1),
          "",
          value -> ((BigDecimal) value).setScale(exact.scale() + 1));
    }
    Type instant = dice.pick(List.of(Scalar.INSTANT, Scalar.ZONED));
    if (type.is(Scalar.WALL_CLOCK, Scalar.DATE)) {
      String zone = dice.pick(Spelling.ZONES);
      return withDefault(
          from,
          instant,
          "@InZone(" + Quotes.java(zone) + ") ",
          value -> Spelling.utc(History.timestamp(value), zone));
    }
    Type to = type.isTime() ? instant : type == Scalar.FLOAT ? Scalar.DOUBLE : type;
    return withDefault(from, to, "", value -> value);
  }

  private Field withDefault(
      Column from, Type to, String cleanups, Function<Object, @Nullable Object> convert) {
    if (!dice.oneIn(4)) {
      return mapped(from, to, cleanups, convert, null);
    }
    Object fallback = to instanceof Type.ListOf ? List.of() : new Samples(dice).of(to);
    String annotation = "@Default(" + Quotes.java(to.text(fallback)) + ") ";
    return mapped(from, to, annotation + cleanups, convert, fallback);
  }

  private Field mapped(
      Column from,
      Type to,
      String cleanups,
      Function<Object, @Nullable Object> convert,
      @Nullable Object fallback) {
    boolean sameName =
        Names.WORDS.contains(from.path()) && dice.oneIn(2) && names.take(from.path());
    Column column =
        (sameName ? new Column(from.path(), from.path(), to) : names.column(to))
            .spelling(cleanups.isEmpty() && to == Scalar.TEXT ? from.spelling() : null);
    return new Field(
        Component.of(column, (sameName ? "" : from(from)) + cleanups),
        List.of(
            new Output(
                column,
                row -> Optional.ofNullable(row.get(from)).map(convert).orElse(null),
                fallback,
                from.type().canBeKey() && !from.sql().isEmpty() ? from : null)));
  }

  private Field dateRole(Column from) {
    String name = names.word();
    Function<Calendars.Period, Output> output =
        period ->
            new Output(
                new Column(name + "." + period.name(), name + "_" + period.name(), Scalar.DATE),
                row ->
                    Optional.ofNullable(row.get(from))
                        .map(time -> period.start().apply(History.timestamp(time).toLocalDate()))
                        .orElse(null),
                null,
                null);
    return new Field(
        new Component(from(from), "DateRole", name),
        Calendars.PERIODS.stream().map(output).toList());
  }

  private Field flattened(Link link) {
    Table target = link.target();
    Unfit.unless(
        names.take(link.name())
            && (target.isModel() || target.role() == Table.Role.CALENDAR)
            && target.columns().size() > target.key().size()
            && link.ours().stream()
                .allMatch(key -> !key.path().contains(".") && names.take(key.name())));
    List<Output> outputs = new ArrayList<>();
    for (Column theirs : target.columns()) {
      String path = link.name() + "." + theirs.path();
      Column ours =
          target.key().contains(theirs) ? link.ours().get(target.key().indexOf(theirs)) : null;
      outputs.add(
          new Output(
              new Column(
                  path,
                  ours == null ? link.name() + "_" + theirs.name() : ours.name(),
                  theirs.type()),
              row -> row.get(ours == null ? path : ours.path()),
              null,
              null));
    }
    return new Field(new Component("", target.record(), link.name()), outputs);
  }

  private static String from(Column column) {
    return "@From(" + Quotes.java(column.path()) + ") ";
  }
}
