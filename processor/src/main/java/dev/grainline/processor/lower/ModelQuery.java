package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.concat;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.Exprs.text;
import static dev.grainline.internal.sqltree.Exprs.when;
import static dev.grainline.internal.sqltree.InfixOperator.DIFFERS;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;

import dev.grainline.OnBadValue;
import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The SELECT of some rows of a model. */
record ModelQuery(SqlDialect dialect, Model model, Slice slice)
    implements Body.BodyCases<Pipeline> {

  /** The alias by which a target finds the raw rows in the query, to check their columns. */
  private static final String FILES = Identifiers.HELPER_PREFIX + "files";

  Select select() {
    Pipeline pipeline = model.body().match(this);
    if (model.quarantines()) {
      judge(pipeline);
      Expr failed = pipeline.get(Companion.FAILED_RULES);
      pipeline.where(infix(failed, slice == Slice.REJECTED ? DIFFERS : EQUALS, text("")));
    }
    if (slice == Slice.REJECTED) {
      return rejected(pipeline);
    }
    return pipeline.build(
        model.relation().columns().stream()
            .filter(
                column ->
                    slice == Slice.KEPT
                        || (model.kind() instanceof Kind.ByTime byTime
                            && byTime.column().equals(column.name())))
            .map(column -> new Select.Item(pipeline.get(column.name()), column.name()))
            .toList());
  }

  @Override
  public Pipeline of(Body.Foreign unused) {
    throw new IllegalArgumentException(model.name() + " is built elsewhere");
  }

  @Override
  public Pipeline of(Body.Mapping mapping) {
    return new MappingQuery(dialect, model, mapping).rows(slice);
  }

  @Override
  public Pipeline of(Body.OfMetrics planned) {
    Pipeline pipeline = new Pipeline(planned.query().with(List.of()));
    planned.query().with().forEach(step -> pipeline.define(step.name(), step.query()));
    return pipeline;
  }

  @Override
  public Pipeline of(Body.SeedFile seed) {
    return convert(
        new Select.Aliased(table(Companion.TEXT.of(model.home())), "seed"),
        seed.fields(),
        new Converter(dialect),
        derivation -> name("seed", column(derivation).toLowerCase(Locale.ROOT)));
  }

  @Override
  public Pipeline of(Body.Calendar calendar) {
    Expr day = cast(name("days", "day"), ColumnType.Scalar.DATE);
    List<Select.Item> items =
        Stream.of(TimeGrain.values())
            .map(
                period ->
                    new Select.Item(
                        Converter.truncate(day, period), "date_" + Identifiers.lowerName(period)))
            .toList();
    return new Pipeline(
        Select.of(items, dialect.days(calendar.firstYear(), calendar.lastYear(), "days", "day")));
  }

  @Override
  public Pipeline of(Body.FileRead file) {
    List<Field.Mapped> fields = new ArrayList<>(file.fields());
    fields.add(passedOn(SqlDialect.FileAccess.FILE, ColumnType.Scalar.TEXT));
    fields.add(passedOn(SqlDialect.FileAccess.LINE, ColumnType.Scalar.LONG));
    return convert(
        new Select.Aliased(new Hole.FileRows(FilePaths.of(file), file.shape()), FILES),
        fields,
        new Converter(dialect, file.format()),
        derivation -> name(FILES, column(derivation)));
  }

  private static Field.Mapped passedOn(String column, ColumnType type) {
    return new Field.Mapped(
        column,
        type,
        List.of(new Derivation(new Value.Read(List.of(), column, false), type, type)));
  }

  /** The column of a file that a field is read from. */
  private static String column(Derivation derivation) {
    return ((Value.Read) derivation.value()).column();
  }

  private Pipeline convert(
      Select.Aliased table,
      List<Field.Mapped> fields,
      Converter converter,
      Function<Derivation, Expr> rawValue) {
    Pipeline pipeline = new Pipeline(Select.of(List.of(), table));
    new BranchQuery(converter, model.name().toString())
        .map(pipeline, pipeline.current(), fields, 0, rawValue, OnBadValue.BLOCK, false);
    return pipeline;
  }

  @Override
  public Pipeline of(Body.FreeQuery query) {
    Values values = Values.of(dialect, model.name().toString(), "query");
    List<Select.Item> items = new ArrayList<>();
    for (Column column : model.relation().columns()) {
      Expr value = values.converted(query.columns().get(items.size()), column.name());
      if (model.kind() instanceof Kind.ByTime byTime && byTime.column().equals(column.name())) {
        // The target may filter the result by time once more, which would drop such a row unseen.
        Expr message =
            when(
                isNull(value),
                text(
                    model.name()
                        + "."
                        + column.name()
                        + " is NULL, so the row belongs to no interval"));
        value = coalesce(value, new Converter(dialect).fail(message, column.type()));
      }
      items.add(new Select.Item(cast(value, column.type()), column.name()));
    }
    return new Pipeline(
        Select.of(
            items, new Select.Aliased(values.user(query.sql(), table(model.name())), "query")));
  }

  /** Adds the names of the rules that each row fails. */
  private void judge(Pipeline pipeline) {
    pipeline.settle("converted");
    String free =
        Breaches.freeAlias(
            pipeline.alias(), model.quarantineRules().stream().map(Rule::claim).toList());
    if (!free.equals(pipeline.alias())) {
      pipeline.finish(free);
    }
    List<Expr> failures = new ArrayList<>();
    String bad = BranchQuery.badColumn("");
    pipeline.current().items().stream()
        .filter(item -> item.name().startsWith(bad))
        .forEach(
            item ->
                failures.add(
                    when(
                        item.value(),
                        text("," + item.name().substring(bad.length()) + "_bad_value"),
                        text(""))));
    Breaches breaches = new Breaches(dialect, model, pipeline.alias(), false);
    for (Rule rule : model.quarantineRules()) {
      failures.add(
          when(
              ((Claim.AboutRow) rule.claim()).matchRow(breaches),
              text("," + rule.name()),
              text("")));
    }
    pipeline.add(
        failures.isEmpty() ? text("") : call("SUBSTR", concat(failures), raw(2)),
        Companion.FAILED_RULES);
    pipeline.finish("judged");
  }

  private Select rejected(Pipeline pipeline) {
    Converter converter = new Converter(dialect);
    List<Select.Item> items = new ArrayList<>();
    for (Column column : model.relation().columns()) {
      String raw = BranchQuery.rawColumn(column.name());
      Expr value = pipeline.get(column.name());
      items.add(
          new Select.Item(
              column.name().equals(Rejected.timeColumn(model))
                  ? value
                  : pipeline.has(raw) ? pipeline.get(raw) : converter.asText(value, column.type()),
              column.name()));
    }
    items.add(
        new Select.Item(
            cast(pipeline.get(Companion.FAILED_RULES), ColumnType.Scalar.TEXT),
            Companion.FAILED_RULES));
    model
        .relation()
        .grain()
        .forEach(key -> items.add(new Select.Item(pipeline.get(key), Rejected.keyColumn(key))));
    return pipeline.build(items.subList(0, Rejected.relation(model).columns().size()));
  }
}
