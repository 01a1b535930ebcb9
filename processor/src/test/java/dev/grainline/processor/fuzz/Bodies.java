package dev.grainline.processor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.grainline.OnBadValue;
import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.Engine;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws how a model gets its rows: by mapping, by grouping or by a query. */
record Bodies(Dice dice, Names names, Input input, Engine engine) {

  Body mapping(OnBadValue onBadValue) {
    Mappings mappings = new Mappings(dice, names, input, engine);
    boolean dedupes = dice.oneIn(4);
    // Now and then a guess at the grain, which the data may prove wrong.
    List<Column> key = dedupes || dice.oneIn(3) ? someKey() : input.key();
    List<Field> fields = new ArrayList<>(key.stream().map(mappings::copy).toList());
    if (input.tables().size() > 1 && !dedupes) {
      fields.add(mappings.origin());
    }
    List<Column> grain = Field.columns(fields);
    Unfit.unless(!grain.isEmpty() && grain.stream().allMatch(part -> part.type().canBeKey()));
    Stream.generate(mappings::any).limit(dice.between(1, 4)).forEach(fields::add);
    List<Field> ordered = dice.shuffled(fields);
    Optional<Formula> where = filter();
    Body body =
        new Body(
            from(where)
                + (onBadValue == OnBadValue.BLOCK ? "" : ", onBadValue = OnBadValue." + onBadValue),
            input.annotations(),
            ordered,
            grain,
            false,
            each(
                where,
                rows -> rows.stream().map(row -> Body.map(row, ordered, onBadValue)).toList()));
    body = dedupes ? Winners.draw(dice, body, engine) : body;
    return dice.oneIn(5) ? hashed(body) : body;
  }

  Body groups() {
    Mappings mappings = new Mappings(dice, names, input, engine);
    List<Field> keys = dice.oneIn(8) ? List.of() : someKey().stream().map(mappings::copy).toList();
    List<Column> grain = Field.columns(keys);
    List<Total> totals =
        Stream.generate(() -> Total.draw(dice, names, input)).limit(dice.between(1, 3)).toList();
    Optional<Formula> where = filter();
    UnaryOperator<List<Row>> grouping =
        rows -> {
          Map<List<Object>, List<Row>> groups =
              keys.isEmpty()
                  ? Map.of(List.of(), rows)
                  : rows.stream()
                      .collect(
                          groupingBy(
                              row -> Body.map(row, keys, OnBadValue.BLOCK).get(grain),
                              LinkedHashMap::new,
                              toList()));
          List<Row> result = new ArrayList<>();
          for (List<Row> group : groups.values()) {
            Row row = keys.isEmpty() ? Row.EMPTY : Body.map(group.get(0), keys, OnBadValue.BLOCK);
            for (Total total : totals) {
              row = row.with(total.field().column().path(), total.of().apply(group));
            }
            result.add(row);
          }
          return result;
        };
    return new Body(
        from(where),
        input.annotations(),
        dice.shuffled(Stream.concat(keys.stream(), totals.stream().map(Total::field)).toList()),
        grain,
        true,
        each(where, grouping));
  }

  Body query() {
    List<Formula> formulas = new ArrayList<>(input.key().stream().map(Formula::of).toList());
    for (int i = dice.between(1, 3); i > 0; i--) {
      formulas.add(
          dice.oneIn(2)
              ? Formula.of(dice.pick(input.columns(), column -> !column.sql().isEmpty()))
              : Formula.expression(dice, input.columns(), input.loads().get(0), engine));
    }
    List<Field> fields = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Formula formula : formulas) {
      Column column = names.column(formula.type());
      fields.add(Field.of(column, "", formula.value()));
      items.add(formula.sql() + " AS " + column.sql());
    }
    Unfit.unless(!input.key().isEmpty());
    Optional<Formula> where = filter();
    String select =
        "SELECT "
            + String.join(",\n  ", dice.shuffled(items))
            + "\nFROM "
            + Quotes.table(input.table().name())
            + where.map(condition -> " WHERE " + condition.sql()).orElse("");
    String step = Quotes.identifier(dice.pick(Names.WORDS));
    String query =
        dice.oneIn(2) ? select : "WITH " + step + " AS (" + select + ") SELECT * FROM " + step;
    return new Body(
        "",
        "@Query(" + Quotes.java(query) + ") ",
        fields,
        Field.columns(fields.subList(0, input.key().size())),
        false,
        each(
            where,
            rows -> rows.stream().map(row -> Body.map(row, fields, OnBadValue.BLOCK)).toList()));
  }

  private List<Column> someKey() {
    return dice.some(
        input.columns().stream().filter(column -> column.type().canBeKey()).toList(), 2);
  }

  private Optional<Formula> filter() {
    return dice.oneIn(3)
        ? Optional.of(Formula.predicate(dice, input.columns(), input.loads().get(0), engine))
        : Optional.empty();
  }

  private String from(Optional<Formula> where) {
    return input.tables().stream()
            .map(table -> table.record() + ".class")
            .collect(joining(", ", ", from = {", "}"))
        + where.map(condition -> ", where = " + Quotes.java(condition.sql())).orElse("");
  }

  private List<List<Row>> each(Optional<Formula> where, UnaryOperator<List<Row>> step) {
    return input.loads().stream()
        .map(
            rows -> rows.stream().filter(row -> where.isEmpty() || where.get().holds(row)).toList())
        .map(step)
        .toList();
  }

  private Body hashed(Body body) {
    List<Column> parts =
        dice.some(body.columns().stream().filter(column -> column.type().canBeKey()).toList(), 3);
    Column column = names.column(Scalar.TEXT);
    Field field = Field.of(column, "@Hash(" + Quotes.paths(parts) + ") ", row -> hash(row, parts));
    return body.then(
        "",
        List.of(field),
        rows -> rows.stream().map(row -> row.with(column.path(), hash(row, parts))).toList());
  }

  private static @Nullable String hash(Row row, List<Column> parts) {
    List<Optional<String>> texts =
        parts.stream()
            .map(part -> Optional.ofNullable(row.get(part)).map(part.type()::text))
            .toList();
    Optional<String> joined =
        texts.size() == 1
            ? texts.get(0)
            : Optional.of(
                texts.stream()
                    .map(
                        part ->
                            part.map(text -> text.codePoints().count() + ":" + text).orElse("-"))
                    .collect(joining()));
    try {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      return joined
          .map(text -> HexFormat.of().formatHex(md5.digest(text.getBytes(UTF_8))))
          .orElse(null);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
