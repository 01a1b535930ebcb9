package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.table;
import static java.util.Objects.requireNonNull;

import dev.grainline.OnBadValue;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RollUp;
import dev.grainline.processor.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads one input of a mapping: filter, joins, clean-ups and conversions. */
final class BranchQuery {
  private final SqlDialect dialect;
  private final String subject;
  private final Converter converter;

  BranchQuery(Converter converter, String subject) {
    this.dialect = converter.dialect();
    this.subject = subject;
    this.converter = converter;
  }

  static String rawColumn(String field) {
    return Identifiers.HELPER_PREFIX + "raw_" + field;
  }

  static String badColumn(String field) {
    return Identifiers.HELPER_PREFIX + "bad_" + field;
  }

  Values values(Branch branch) {
    return values(branch, Integer.MAX_VALUE);
  }

  /** A joined table goes by its path, unless that is longer than this. */
  Values values(Branch branch, int longestAlias) {
    Map<List<String>, String> aliases = new HashMap<>();
    aliases.put(List.of(), branch.input().name().table().toLowerCase(Locale.ROOT));
    if (branch.unnest() != null) {
      aliases.put(List.of(Values.LIST), Values.LIST);
    }
    for (Branch.Followed join : branch.joins()) {
      String alias = String.join("_", join.via()).toLowerCase(Locale.ROOT);
      alias = alias.length() > longestAlias ? "joined_" + aliases.size() : alias;
      while (aliases.containsValue(alias)) {
        alias += "_";
      }
      aliases.put(join.via(), alias);
    }
    branch.rollUps().forEach(rollUp -> aliases.put(List.of(rollUp.name()), rollUp.name()));
    Set<List<String>> external = new HashSet<>();
    if (branch.input().owner() == Relation.Owner.EXTERNAL) {
      external.add(List.of());
    }
    branch.joins().stream()
        .filter(join -> join.link().target().owner() == Relation.Owner.EXTERNAL)
        .forEach(join -> external.add(join.via()));
    return new Values(dialect, subject, aliases, external);
  }

  /** The FROM and WHERE clauses. */
  Select source(Branch branch, Values values) {
    String alias = requireNonNull(values.aliases().get(List.of()));
    List<Select.Join> joins = new ArrayList<>();
    Map<List<String>, Relation> tables = new HashMap<>(Map.of(List.of(), branch.input()));
    for (Branch.Followed join : branch.joins()) {
      List<String> from = join.via().subList(0, join.via().size() - 1);
      ReferenceJoin target =
          new ReferenceJoin(dialect, join.link(), requireNonNull(values.aliases().get(join.via())));
      joins.add(
          new Select.Join(
              target.table(),
              target.conditions(
                  column -> values.column(from, requireNonNull(tables.get(from)), column))));
      tables.put(join.via(), join.link().target());
    }
    branch.rollUps().forEach(rollUp -> joins.add(rolledUp(rollUp, branch.input(), values)));
    Derivation list = branch.unnest();
    if (list != null) {
      Expr array = values.elements(list);
      joins.add(
          new Select.Join(
              new Select.Aliased(call("UNNEST", array), Values.LIST, List.of(Values.ELEMENT)),
              List.of()));
    }
    List<Expr> where = new ArrayList<>();
    if (branch.current()) {
      where.add(isNull(name(alias, branch.input().validTo().name())));
    }
    if (branch.where() != null) {
      where.add(values.user(branch.where()));
    }
    return Select.of(List.of(), new Select.Aliased(table(branch.input().name()), alias))
        .joining(joins)
        .where(where);
  }

  private Select.Join rolledUp(RollUp rollUp, Relation input, Values outer) {
    Values inner = values(rollUp.rows());
    List<Select.Item> items = new ArrayList<>();
    List<Expr> on = new ArrayList<>();
    rollUp
        .keys()
        .forEach(
            (ours, theirs) -> {
              String key = Identifiers.HELPER_PREFIX + "key_" + (items.size() + 1);
              items.add(new Select.Item(inner.converted(theirs, ours.name()), key));
              on.add(
                  infix(
                      name(rollUp.name(), key),
                      input.history() && ours.equals(input.validTo())
                          ? InfixOperator.SAME_AS
                          : InfixOperator.EQUALS,
                      outer.column(List.of(), input, ours)));
            });
    List<Expr> keys = items.stream().map(Select.Item::value).toList();
    rollUp
        .columns()
        .forEach(
            (column, aggregation) ->
                items.add(
                    new Select.Item(
                        cast(new Aggregating(inner).of(aggregation, column), aggregation.type()),
                        column)));
    return new Select.Join(
        source(rollUp.rows(), inner).selecting(items).groupedBy(keys, null).as(rollUp.name()), on);
  }

  /**
   * Makes the fields of one input the pipeline's current step.
   *
   * @param keepsRaw whether each field's raw value is passed on as text
   */
  void map(
      Pipeline pipeline,
      Select source,
      List<Field.Mapped> fields,
      int input,
      Function<Derivation, Expr> rawValue,
      OnBadValue onBadValue,
      boolean keepsRaw) {
    List<Select.Item> items = new ArrayList<>();
    boolean repeatsWork = false;
    for (Field.Mapped field : fields) {
      Derivation derivation = field.derivations().get(input);
      Expr cleaned = converter.clean(rawValue.apply(derivation), derivation);
      repeatsWork |= derivation.parses() && !isColumn(cleaned);
      items.add(new Select.Item(cleaned, field.name()));
    }
    if (keepsRaw) {
      for (Field.Mapped field : fields) {
        Derivation derivation = field.derivations().get(input);
        items.add(
            new Select.Item(
                exact(
                    converter.asText(rawValue.apply(derivation), derivation.from()),
                    derivation,
                    ColumnType.Scalar.TEXT),
                rawColumn(field.name())));
      }
    }
    pipeline.set(source.selecting(items));
    // A conversion names its operand several times.
    if (repeatsWork) {
      pipeline.finish(
          fields.get(0).derivations().size() == 1 ? "cleaned" : "cleaned_" + (input + 1));
    }
    List<Select.Item> converted = new ArrayList<>(pipeline.current().items());
    for (int i = 0; i < fields.size(); i++) {
      Field.Mapped field = fields.get(i);
      Derivation derivation = field.derivations().get(input);
      Expr cleaned = pipeline.get(field.name());
      Expr value =
          converter.convert(
              cleaned,
              derivation,
              onBadValue == OnBadValue.BLOCK ? subject + "." + field.name() : null);
      converted.set(i, new Select.Item(exact(value, derivation, field.type()), field.name()));
      if (onBadValue == OnBadValue.QUARANTINE
          && field.derivations().stream().anyMatch(Derivation::parses)) {
        converted.add(
            new Select.Item(converter.isBad(cleaned, derivation), badColumn(field.name())));
      }
    }
    pipeline.set(pipeline.current().selecting(converted));
  }

  static boolean isColumn(Expr value) {
    return value instanceof Expr.Name
        || value instanceof Hole.AsDeclared
        || (value instanceof Expr.Cast cast && cast.operand() instanceof Expr.Name);
  }

  /** Only the engine knows the exact type of the user's SQL, unless that is one cast. */
  private Expr exact(Expr value, Derivation derivation, ColumnType type) {
    return derivation.value() instanceof Value.Expression own
            && !own.sql().isCastTo(dialect.type(type))
        ? cast(value, type)
        : value;
  }
}
