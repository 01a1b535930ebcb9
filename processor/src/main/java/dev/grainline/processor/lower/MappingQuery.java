package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static java.util.Objects.requireNonNull;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes a mapped model's rows from its inputs up to its rules. */
final class MappingQuery {
  private static final String RANK = Identifiers.HELPER_PREFIX + "rank";

  private final SqlDialect dialect;
  private final Model model;
  private final Body.Mapping mapping;
  private final Converter converter;
  private final String subject;

  MappingQuery(SqlDialect dialect, Model model, Body.Mapping mapping) {
    this.dialect = dialect;
    this.model = model;
    this.mapping = mapping;
    this.converter = new Converter(dialect);
    this.subject = model.name().toString();
  }

  Pipeline rows(Slice slice) {
    boolean timeAlone = slice == Slice.UNTIMED && mapping.dedupe() == null && !model.quarantines();
    List<Field.Mapped> fields =
        mapping.fields().stream()
            .filter(Field.Mapped.class::isInstance)
            .map(Field.Mapped.class::cast)
            .filter(field -> !timeAlone || field.name().equals(timeColumn()))
            .toList();
    boolean keepsRaw =
        model.quarantines()
            && !mapping.aggregates()
            && (slice == Slice.REJECTED || mapping.dedupe() != null);
    // An update can move a row to another interval, so the whole input decides the winner.
    boolean filtersFirst = mapping.dedupe() == null || model.loadKey().contains(timeColumn());
    Pipeline pipeline = inputs(fields, keepsRaw, slice == Slice.KEPT && filtersFirst);
    if (!timeAlone) {
      hash(pipeline);
    }
    if (filtersFirst && slice != Slice.UNTIMED) {
      filterByTime(pipeline, slice);
    }
    if (mapping.dedupe() != null) {
      dedupe(pipeline, mapping.dedupe());
    }
    if (!filtersFirst || slice == Slice.UNTIMED) {
      filterByTime(pipeline, slice);
    }
    if (mapping.aggregates() && !timeAlone) {
      aggregate(pipeline);
    }
    return pipeline;
  }

  private Pipeline inputs(List<Field.Mapped> fields, boolean keepsRaw, boolean byInterval) {
    BranchQuery reader = new BranchQuery(converter, subject);
    Pipeline pipeline = new Pipeline(Select.of(List.of(), null));
    List<Select> branches = new ArrayList<>();
    for (Branch branch : mapping.branches()) {
      Values values = reader.values(branch);
      Select source =
          reader
              .source(branch, values)
              .where(byInterval ? nearInterval(values, branches.size()) : List.of());
      reader.map(
          pipeline,
          source,
          fields,
          branches.size(),
          values::exactValue,
          mapping.onBadValue(),
          keepsRaw);
      if (fields.isEmpty()) {
        pipeline.add(raw(1), Identifiers.HELPER_PREFIX + "row");
      }
      branches.add(pipeline.current());
    }
    pipeline.set(branches.get(0).unionAll(branches.subList(1, branches.size())));
    if (branches.size() > 1) {
      pipeline.finish("united");
    }
    return pipeline;
  }

  /**
   * The exact filter is on a source's time after its zone is taken off, which no index covers. This
   * one, on the bare column, is a day wider than any zone needs.
   */
  private List<Expr> nearInterval(Values values, int input) {
    if (timeColumn().isEmpty() || hasUserExpression()) {
      return List.of();
    }
    Derivation time = ((Field.Mapped) mapping.field(timeColumn())).derivations().get(input);
    if (!(time.value() instanceof Value.Read read)
        || !read.foreign()
        || !time.from().isPointInTime()
        || !time.cleanups().equals(Cleanups.NONE)
        || time.period() != null) {
      return List.of();
    }
    return List.of(
        template(
            "{} BETWEEN {} - INTERVAL '1' DAY AND {} + INTERVAL '1' DAY",
            name(requireNonNull(values.aliases().get(read.via())), read.column()),
            LoadInterval.bound(Moment.Edge.START, time.from()),
            LoadInterval.bound(Moment.Edge.END, time.from())));
  }

  // It may hold a window, which must see the rows outside the interval too.
  private boolean hasUserExpression() {
    return mapping.fields().stream()
        .anyMatch(
            field ->
                field instanceof Field.Mapped mapped
                    && mapped.derivations().stream()
                        .anyMatch(derivation -> derivation.value() instanceof Value.Expression));
  }

  private String timeColumn() {
    return model.kind() instanceof Kind.ByTime byTime ? byTime.column() : "";
  }

  private void filterByTime(Pipeline pipeline, Slice slice) {
    if (timeColumn().isEmpty() || slice == Slice.REJECTED) {
      return;
    }
    if (hasUserExpression() || !BranchQuery.isColumn(pipeline.get(timeColumn()))) {
      pipeline.settle("converted");
    }
    Expr time = pipeline.get(timeColumn());
    ColumnType type = model.relation().column(timeColumn()).type();
    pipeline.where(slice == Slice.UNTIMED ? isNull(time) : LoadInterval.holds(time, type));
  }

  private void hash(Pipeline pipeline) {
    List<Field.Hashed> hashes =
        mapping.fields().stream()
            .filter(Field.Hashed.class::isInstance)
            .map(Field.Hashed.class::cast)
            .toList();
    if (!hashes.isEmpty()) {
      pipeline.settle("converted");
    }
    for (Field.Hashed hash : hashes) {
      List<Expr> texts =
          hash.parts().stream()
              .map(part -> converter.asText(pipeline.get(part), mapping.field(part).type()))
              .toList();
      Expr joined =
          texts.size() == 1
              ? texts.get(0)
              : concat(texts.stream().map(MappingQuery::keyPart).toList());
      pipeline.add(
          Routine.call(
              "md5", "The MD5 of the text in UTF-8, in lower-case hex.", joined, dialect::md5),
          hash.name());
    }
  }

  private static Expr keyPart(Expr part) {
    return Routine.call(
        "key_part",
        "One part of a hashed key: its length, a colon and its text, or a hyphen for NULL.",
        part,
        text ->
            coalesce(
                concat(
                    List.of(cast(call("LENGTH", text), ColumnType.Scalar.TEXT), text(":"), text)),
                text("-")));
  }

  private void dedupe(Pipeline pipeline, Body.Winner winner) {
    pipeline.settle("converted");
    List<String> grain = model.loadKey();
    Map<String, Expr> order = new LinkedHashMap<>();
    winner
        .order()
        .forEach(
            preference ->
                order.putIfAbsent(
                    preference.field(),
                    sortKey(pipeline, preference.field(), preference.latest())));
    pipeline.current().items().stream()
        .map(Select.Item::name)
        .filter(column -> !grain.contains(column))
        .forEach(column -> order.putIfAbsent(column, sortKey(pipeline, column, false)));
    pipeline.add(
        new Expr.Window(
            call("ROW_NUMBER"),
            grain.stream().map(pipeline::get).toList(),
            List.copyOf(order.values())),
        RANK);
    pipeline.finish("ranked");

    // A row without a key or a readable rank was superseded by nothing, and must not vanish.
    List<Expr> survives = new ArrayList<>(List.of(infix(pipeline.get(RANK), EQUALS, raw(1))));
    grain.forEach(key -> survives.add(isNull(pipeline.get(key))));
    winner.order().stream()
        .map(preference -> BranchQuery.badColumn(preference.field()))
        .filter(pipeline::has)
        .forEach(bad -> survives.add(pipeline.get(bad)));
    pipeline.where(or(survives));
    if (winner.where() != null) {
      pipeline.where(Values.of(dialect, subject, pipeline.alias()).user(winner.where()));
    }
  }

  private Expr sortKey(Pipeline pipeline, String column, boolean descending) {
    ColumnType helper =
        column.startsWith(BranchQuery.badColumn(""))
            ? ColumnType.Scalar.BOOLEAN
            : ColumnType.Scalar.TEXT;
    ColumnType type =
        mapping.fields().stream()
            .filter(field -> field.name().equals(column))
            .findFirst()
            .map(Field::type)
            .orElse(helper);
    Expr key = dialect.sortable(pipeline.get(column), type);
    // Even quoted, a parser can take this name for that of ORDER BY ALL.
    return template(
        descending ? "{} DESC NULLS LAST" : "{} NULLS LAST",
        column.equals("all") ? call("", key) : key);
  }

  private void aggregate(Pipeline pipeline) {
    pipeline.settle("converted");
    Values values = Values.of(dialect, subject, pipeline.alias());
    List<Select.Item> items = new ArrayList<>();
    List<Expr> keys = new ArrayList<>();
    for (Column column : model.relation().columns()) {
      if (mapping.field(column.name()) instanceof Field.Aggregated field) {
        Expr value = new Aggregating(values).of(field.aggregation(), column.name());
        boolean isTyped =
            field.aggregation().operand() == null && column.type() == ColumnType.Scalar.LONG;
        items.add(new Select.Item(isTyped ? value : cast(value, column.type()), column.name()));
      } else {
        keys.add(pipeline.get(column.name()));
        items.add(new Select.Item(pipeline.get(column.name()), column.name()));
      }
    }
    pipeline.set(pipeline.current().selecting(items).groupedBy(keys, null));
  }
}
